import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { useAction } from '../api.js';
import { Form, type Typed } from './form.js';
import { ErrorNote } from './loaded.js';

interface ActionProps {
  label: string;
  act: () => Promise<unknown>;
}

/** For a change that can be undone. */
export function ActionButton({ label, act }: ActionProps): ReactNode {
  const { mutate, isPending, error } = useAction(act);
  return (
    <>
      <button type="button" aria-disabled={isPending} onClick={() => isPending || mutate()}>
        {label}
      </button>
      {error && <ErrorNote error={error} />}
    </>
  );
}

interface DialogProps {
  label: string;
  title: string;
  /** The words on the button that confirms; by default `label`. */
  action?: string;
  send: (typed: Typed) => Promise<unknown>;
  /** What will happen, and any fields. */
  children?: ReactNode;
}

/** For a change that needs a second thought, or some fields. Not for use inside a form. */
export function DialogButton(props: DialogProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {props.label}…
      </button>
      {isOpen && <Dialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function Dialog(props: DialogProps & { onClose: () => void }): ReactNode {
  const { label, title, action = label, send, children, onClose } = props;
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
      <Form action={action} send={(typed) => send(typed).then(close)}>
        {children}
      </Form>
    </dialog>
  );
}
