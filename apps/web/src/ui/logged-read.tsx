import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ErrorNote } from './loaded.js';

interface Props<Data> {
  label: string;
  hide?: string;
  read: () => Promise<Data>;
  children: (data: Data) => ReactNode;
}

/** Each read goes in the audit log, so this is a mutation: a query would refetch without a click. */
export function LoggedRead<Data>(props: Props<Data>): ReactNode {
  const { label, hide = 'Hide the sealed scores', read, children } = props;
  const { mutate, reset, data, error, isPending } = useMutation({ mutationFn: read, gcTime: 0 });
  const toggle = (): void => (data === undefined ? mutate() : reset());
  return (
    <>
      <p className="row">
        <button type="button" aria-disabled={isPending} onClick={isPending ? undefined : toggle}>
          {data === undefined ? label : hide}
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
