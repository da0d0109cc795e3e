import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { useAction } from '../api.js';
import { askFirst, warningsToConfirm, type AskFirst } from './ask-first.js';
import { Form, type Send } from './form.js';
import { ErrorNote } from './loaded.js';
import type { Problem } from './problems.js';

interface ActionProps {
  label: string;
  act: (header: AskFirst) => Promise<unknown>;
  /** Of the dialog that shows the server's warnings. */
  title?: string;
  /** The words on the button that confirms them; by default `label`. */
  action?: string;
  /** Shown above them. */
  children?: ReactNode;
}

/** A button that acts at once, unless the server has warnings. Then it shows them, and asks. */
export function ActionButton(props: ActionProps): ReactNode {
  const { label, act, title = `${label}?`, action, children } = props;
  const { mutate, reset, isPending, error } = useAction(() => askFirst(act));
  const warnings = warningsToConfirm(error);
  return (
    <>
      <button type="button" aria-disabled={isPending} onClick={() => isPending || mutate()}>
        {label}
      </button>
      {warnings ? (
        <Dialog
          {...{ label, title, action, warnings, children }}
          send={(_, header) => act(header)}
          onClose={reset}
        />
      ) : (
        error && <ErrorNote error={error} />
      )}
    </>
  );
}

interface DialogProps {
  label: string;
  title: string;
  /** The words on the button that confirms; by default `label`. */
  action?: string;
  send: Send;
  /** Warnings that are known already, and need no second question. */
  warnings?: Problem[];
  /** What will happen, and any fields. */
  children?: ReactNode;
}

/** A button that opens a dialog to confirm or to fill in fields. Do not use it inside a form. */
export function DialogButton(props: DialogProps & { onOpen?: () => void }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const open = (): void => {
    setOpen(true);
    props.onOpen?.();
  };
  return (
    <>
      <button type="button" onClick={open}>
        {props.label}…
      </button>
      {isOpen && <Dialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function Dialog(props: DialogProps & { onClose: () => void }): ReactNode {
  const { label, title, action = label, send, warnings, children, onClose } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <header>
        <h2 id={id}>{title}</h2>
        <button type="button" onClick={close}>
          Cancel
        </button>
      </header>
      <Form {...{ action, warnings }} send={(typed, header) => send(typed, header).then(close)}>
        {children}
      </Form>
    </dialog>
  );
}
