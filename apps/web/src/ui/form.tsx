import { useId, type ComponentProps, type ReactNode, type SubmitEvent } from 'react';
import { useAction } from '../api.js';
import { ErrorNote } from './loaded.js';

/** What was typed in the field of that name. An unticked box gives ''. */
export type Typed = (name: string) => string;

interface FormProps<Result> {
  /** The words on its button. */
  action: string;
  send: (typed: Typed) => Promise<Result>;
  /** Shown below the button after a success. */
  done?: (result: Result) => ReactNode;
  /** Empties the fields after a success. A failure always keeps them. */
  clears?: boolean;
  /** Fields and button in one row. */
  inline?: boolean;
  children?: ReactNode;
}

export function Form<Result>(props: FormProps<Result>): ReactNode {
  const { action, send, done, clears, inline, children } = props;
  const { mutate, isPending, isSuccess, data, error } = useAction(send);
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    if (isPending) return;
    const form = event.currentTarget;
    const values = new FormData(form);
    mutate((name) => (values.get(name) ?? '') as string, {
      onSuccess: () => clears && form.reset(),
    });
  };
  return (
    <form className={inline ? 'form inline' : 'form'} onSubmit={submit}>
      {children}
      <button className="primary" aria-disabled={isPending}>
        {action}
      </button>
      {error && <ErrorNote error={error} />}
      {isSuccess && done && (
        <div className="note good" role="status">
          {done(data)}
        </div>
      )}
    </form>
  );
}

interface Labelled {
  label: string;
  hint?: ReactNode;
}

type Tie = Pick<ComponentProps<'input'>, 'id' | 'aria-describedby'>;

function Field(props: Labelled & { children: (tie: Tie) => ReactNode }): ReactNode {
  const { label, hint, children } = props;
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Input({ label, hint, ...rest }: Labelled & ComponentProps<'input'>): ReactNode {
  return <Field {...{ label, hint }}>{(tie) => <input {...tie} {...rest} />}</Field>;
}

export function TextArea(props: Labelled & ComponentProps<'textarea'>): ReactNode {
  const { label, hint, ...rest } = props;
  return <Field {...{ label, hint }}>{(tie) => <textarea {...tie} {...rest} />}</Field>;
}

/** A value that is its own words, or a value with its words. */
export type Option = string | [value: string, words: string];

export function Select(
  props: Labelled & ComponentProps<'select'> & { options: Option[] },
): ReactNode {
  const { label, hint, options, ...rest } = props;
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  return (
    <Field {...{ label, hint }}>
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
