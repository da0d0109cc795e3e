import type { ReactNode } from 'react';
import { DialogButton } from '../ui/action-button.js';
import { Input, type Typed } from '../ui/form.js';

interface Props {
  verb: 'Purge' | 'Erase';
  title: string;
  /** What must be typed. */
  name: string;
  destroy: () => Promise<unknown>;
  /** What will go. */
  children: ReactNode;
}

/** As a page shows it: nobody can see, or type, how a name's accents and spaces are stored. */
const asShown = (name: string): string =>
  name
    .normalize()
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

/** Deletes something for good, once its name has been typed. */
export function DestroyButton({ verb, title, name, destroy, children }: Props): ReactNode {
  const send = async (typed: Typed): Promise<unknown> => {
    if (asShown(typed('confirm')) === asShown(name)) return destroy();
    throw new Error(`That is not “${name}”, so nothing was deleted.`);
  };
  return (
    <DialogButton label={verb} title={title} action={`${verb} for good`} send={send}>
      {children}
      <p>
        <strong>This cannot be undone.</strong> Only earlier backups will still hold it.
      </p>
      <Input label={`Type ${name} to confirm`} name="confirm" required autoComplete="off" />
    </DialogButton>
  );
}
