import { isUnfinished, type Schemas } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { isRefusal, queryClient } from '../api.js';
import { counted } from '../ui/format.js';
import { Loaded } from '../ui/loaded.js';
import { Problems, type Problem } from '../ui/problems.js';

type Job = Schemas['Import'] | Schemas['Reveal'];

interface Props<Of extends Job> {
  /** The job as the server first returned it. */
  job: Of;
  read: () => Promise<Of>;
  waiting: string;
  refused: string;
  /** May give something to show in place of the plain refusal. */
  explain?: (job: Of) => ReactNode;
  done: (job: Of) => ReactNode;
  /** Shown below the outcome, whichever it is. */
  after?: (job: Of) => ReactNode;
}

/** Polls a push or a reveal until it ends, and then refetches every query on screen. */
export function JobProgress<Of extends Job>(props: Props<Of>): ReactNode {
  const { job, read, waiting, refused, explain, done, after } = props;
  const query = useQuery<Of>({
    queryKey: ['job', job.id],
    queryFn: read,
    initialData: () => job,
    refetchInterval: ({ state }) =>
      isUnfinished(state.data) && !isRefusal(state.error) ? 750 : false,
  });
  const isOver = !isUnfinished(query.data ?? job);
  useEffect(() => {
    if (isOver) void queryClient.invalidateQueries();
  }, [isOver]);
  const show = (now: Of): ReactNode => {
    if (isUnfinished(now)) {
      return (
        <p className="note info" role="status">
          {now.status === 'queued' ? 'Queued' : 'Running'}. {waiting}
        </p>
      );
    }
    if (now.status !== 'rejected' && now.status !== 'failed') return done(now);
    return (
      explain?.(now) || (
        <div className="note bad" role="alert">
          <p>
            <strong>{refused}</strong> {now.status === 'failed' && 'The fault is the site’s.'}
          </p>
          <Problems problems={now.problems} />
        </div>
      )
    );
  };
  return (
    <Loaded query={query}>
      {(now) => (
        <>
          {show(now)}
          {after?.(now)}
        </>
      )}
    </Loaded>
  );
}

interface DoneProps {
  word: string;
  warnings: Problem[];
  children: ReactNode;
}

/** A job's success, which is green only if it brought no warning. */
export function DoneNote({ word, warnings, children }: DoneProps): ReactNode {
  const isPlain = warnings.length === 0;
  return (
    <div className={isPlain ? 'note good' : 'note warn'} role="status">
      <strong>{isPlain ? word : `${word}, with ${counted(warnings.length, 'warning')}`}.</strong>
      {!isPlain && <Problems problems={warnings} />}
      {children}
    </div>
  );
}
