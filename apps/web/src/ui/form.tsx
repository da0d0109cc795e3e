import {
  use,
  useEffect,
  useId,
  useRef,
  type ComponentProps,
  type ReactNode,
  type SubmitEvent,
} from 'react';
import { useAction } from '../api.js';
import { askFirst, warningsToConfirm, type AskFirst } from './ask-first.js';
import { FieldFaults, sentence, useFieldFaults } from './field-faults.js';
import { ErrorNote } from './loaded.js';
import { Problems, ProblemsNote, type Problem } from './problems.js';

/** What was typed in the field of that name. An unticked box gives ''. */
export type Typed = (name: string) => string;

/** If the request passes `header` on, the server's warnings are confirmed before it acts. */
export type Send<Result = unknown> = (typed: Typed, header: AskFirst) => Promise<Result>;

const IF_YOU_GO_ON = 'Nothing has changed yet. If you go on:';

interface FormProps<Result> {
  /** The words on its button. */
  action: string;
  send: Send<Result>;
  /** Warnings that are known already. They are shown, and the button accepts them. */
  warnings?: Problem[];
  /** Shown below the button after a success. */
  done?: (result: Result) => ReactNode;
  /** Empties the fields after a success. A failure always keeps them. */
  clears?: boolean;
  /** Fields and button in one row. */
  inline?: boolean;
  children?: ReactNode;
}

export function Form<Result>(props: FormProps<Result>): ReactNode {
  const { action, send, warnings, done, clears, inline, children } = props;
  const form = useRef<HTMLFormElement>(null);
  const { mutate, reset, isPending, isSuccess, data, error } = useAction(
    ({ typed, accepted }: { typed: Typed; accepted?: Problem[] }) =>
      askFirst((header) => send(typed, header), accepted),
  );
  const asked = warningsToConfirm(error);
  const { faults, rest } = useFieldFaults(form, error);
  const sendAccepting = (accepted?: Problem[]): void => {
    if (isPending) return;
    const values = new FormData(form.current ?? undefined);
    const typed: Typed = (name) => (values.get(name) ?? '') as string;
    mutate({ typed, accepted }, { onSuccess: () => clears && form.current?.reset() });
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    sendAccepting(warnings);
  };
  return (
    <form
      ref={form}
      className={inline ? 'form inline' : 'form'}
      onSubmit={submit}
      // The warnings were about the fields as they were.
      onChange={asked && reset}
    >
      <FieldFaults value={faults}>{children}</FieldFaults>
      {asked ? (
        <Question
          action={action}
          warnings={asked}
          onYes={() => sendAccepting(asked)}
          onNo={reset}
        />
      ) : (
        <>
          <ProblemsNote title={IF_YOU_GO_ON} problems={warnings} />
          <button className="primary" aria-disabled={isPending}>
            {action}
          </button>
          {rest && <ErrorNote error={rest} />}
        </>
      )}
      {isSuccess && done && (
        <div className="note good" role="status">
          {done(data)}
        </div>
      )}
    </form>
  );
}

interface QuestionProps {
  action: string;
  warnings: Problem[];
  onYes: () => void;
  onNo: () => void;
}

/** The warnings take the place and the focus of the form's button, so a double click accepts nothing. */
function Question({ action, warnings, onYes, onNo }: QuestionProps): ReactNode {
  const note = useRef<HTMLDivElement>(null);
  useEffect(() => note.current?.focus(), []);
  return (
    <div ref={note} className="note warn" role="alert" tabIndex={-1}>
      <strong>{IF_YOU_GO_ON}</strong>
      <Problems problems={warnings} />
      <div className="row">
        <button type="button" className="primary" onClick={onYes}>
          {action} anyway
        </button>
        <button type="button" onClick={onNo}>
          Go back
        </button>
      </div>
    </div>
  );
}

interface Labelled {
  label: string;
  hint?: ReactNode;
}

type Tie = Pick<ComponentProps<'input'>, 'id' | 'aria-describedby' | 'aria-invalid'>;

interface FieldProps extends Labelled {
  /** A field that is named as the request's key shows what the server finds wrong with it. */
  name?: string;
  children: (tie: Tie) => ReactNode;
}

function Field({ label, hint, name = '', children }: FieldProps): ReactNode {
  const id = useId();
  const fault = use(FieldFaults).get(name);
  const notes = [...(fault ? [`${id}-fault`] : []), ...(hint ? [`${id}-hint`] : [])].join(' ');
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({
        id,
        'aria-describedby': notes || undefined,
        'aria-invalid': fault ? true : undefined,
      })}
      {fault && (
        <small id={`${id}-fault`} className="fault" role="alert">
          {sentence(label, fault)}
        </small>
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Input({ label, hint, ...rest }: Labelled & ComponentProps<'input'>): ReactNode {
  return (
    <Field {...{ label, hint }} name={rest.name}>
      {(tie) => <input {...tie} {...rest} />}
    </Field>
  );
}

export function TextArea(props: Labelled & ComponentProps<'textarea'>): ReactNode {
  const { label, hint, ...rest } = props;
  return (
    <Field {...{ label, hint }} name={rest.name}>
      {(tie) => <textarea {...tie} {...rest} />}
    </Field>
  );
}

/** A value that is also its label, or a value and its label. */
export type Option = string | [value: string, words: string];

export function Select(
  props: Labelled & ComponentProps<'select'> & { options: Option[] },
): ReactNode {
  const { label, hint, options, ...rest } = props;
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  return (
    <Field {...{ label, hint }} name={rest.name}>
      {(tie) => (
        <select {...tie} {...rest}>
          {pairs.map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Checkbox({ label, hint, ...rest }: Labelled & ComponentProps<'input'>): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" {...rest} />
      <span>
        {label}
        {hint && <small className="aside">{hint}</small>}
      </span>
    </label>
  );
}
