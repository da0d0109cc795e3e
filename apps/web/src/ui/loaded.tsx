import { ApiProblem } from '@holdout/client';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { isRefusal, withQuery } from '../api.js';
import { SessionEnded } from '../session.js';
import { faultsOf, labelOf, sentence } from './field-faults.js';
import { Message } from './message.js';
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

/** `fetch` throws a TypeError when the network fails. */
const isSilence = (error: Error): boolean =>
  error instanceof TypeError || error.name === 'TimeoutError';

function Cause({ error }: { error: Error }): ReactNode {
  const { code, problems = [] } = error instanceof ApiProblem ? error.document : {};
  if (isSilence(error)) return <p>The server did not answer. Check the connection.</p>;
  if (code === 'token-required') {
    const next = location.pathname + location.search;
    return (
      <p>
        You are not signed in. <a href={withQuery('/sign-in', { next })}>Sign in</a> to go on.
      </p>
    );
  }
  const faults = faultsOf(error).map(({ name, message }) => ({
    code: 'invalid-request',
    message: name ? sentence(labelOf(name), message) : message,
  }));
  if (faults.length > 0) return <Problems problems={faults} />;
  if (problems.length > 0) return <Problems problems={problems} />;
  return (
    <p>
      <Message text={error.message} />
    </p>
  );
}

export function ErrorNote({ error, retry }: { error: Error; retry?: () => unknown }): ReactNode {
  return (
    <div className="note bad" role="alert">
      <Cause error={error} />
      {retry && (
        <button type="button" onClick={() => void retry()}>
          Try again
        </button>
      )}
    </div>
  );
}

export const isDatabaseDown = (error: unknown): boolean =>
  error instanceof ApiProblem && error.document.code === 'database-unavailable';

interface Props<Data> {
  query: UseQueryResult<Data>;
  /** The page to show if the server knows no such thing. */
  missing?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** A query's loading and error states. What was loaded outlives a failed refresh, but not a refusal. */
export function Loaded<Data>({ query, missing, children }: Props<Data>): ReactNode {
  const { data, dataUpdatedAt, error, refetch } = query;
  if (isRefusal(error))
    return (error.document.code === 'not-found' && missing) || <ErrorNote error={error} />;
  if (data === undefined) return error ? <ErrorNote error={error} retry={refetch} /> : <Loading />;
  return (
    <>
      {error && !(error instanceof SessionEnded) && (
        <p className="note warn stale" role="status">
          The {isDatabaseDown(error) ? 'database' : 'server'} does not answer, so this may be out of
          date. It is from <Time at={new Date(dataUpdatedAt).toISOString()} />.
        </p>
      )}
      {children(data)}
    </>
  );
}
