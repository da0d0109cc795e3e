import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ErrorNote } from '../ui/loaded.js';

interface Props<Data> {
  label: string;
  read: () => Promise<Data>;
  children: (data: Data) => ReactNode;
}

/** Each read is an event in the audit log, so it is no query: nothing but a click repeats it. */
export function SealedLook<Data>({ label, read, children }: Props<Data>): ReactNode {
  const { mutate, reset, data, error, isPending } = useMutation({ mutationFn: read, gcTime: 0 });
  const toggle = (): void => (data === undefined ? mutate() : reset());
  return (
    <>
      <p className="row">
        <button type="button" aria-disabled={isPending} onClick={isPending ? undefined : toggle}>
          {data === undefined ? label : 'Hide the sealed scores'}
        </button>
        <small>
          Each look goes in the audit log, with your name. It does not update by itself.
        </small>
      </p>
      {error && <ErrorNote error={error} />}
      {data !== undefined && children(data)}
    </>
  );
}
