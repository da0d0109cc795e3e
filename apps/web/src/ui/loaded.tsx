import { ApiProblem } from '@holdout/client';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isRefusal } from '../api.js';
import { Problems } from './problems.js';
import { Time } from './time.js';

export function Loading(): ReactNode {
  return (
    <p className="state loading" role="status">
      Loading…
    </p>
  );
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="state">{children}</p>;
}

export function ErrorNote({ error, retry }: { error: Error; retry?: () => unknown }): ReactNode {
  const { problems = [], resetsAt } = error instanceof ApiProblem ? error.document : {};
  // `fetch` throws a TypeError when the network fails.
  const message =
    error instanceof TypeError ? 'The server did not answer. Check the connection.' : error.message;
  return (
    <div className="note bad" role="alert">
      {problems.length > 0 ? <Problems problems={problems} /> : <p>{message}</p>}
      {resetsAt && (
        <p>
          That is <Time at={resetsAt} /> here.
        </p>
      )}
      {retry && (
        <button type="button" onClick={() => void retry()}>
          Try again
        </button>
      )}
    </div>
  );
}

interface Props<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** A query's loading and error states. What was loaded outlives a failed refresh, but not a refusal. */
export function Loaded<Data>({ query, children }: Props<Data>): ReactNode {
  const { data, error, refetch } = query;
  if (isRefusal(error)) return <ErrorNote error={error} />;
  if (data === undefined) return error ? <ErrorNote error={error} retry={refetch} /> : <Loading />;
  return (
    <>
      {error && (
        <p className="note warn" role="status">
          The server does not answer, so this may be out of date.
        </p>
      )}
      {children(data)}
    </>
  );
}
