import type { Schemas } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { isRefusal, queryClient } from '../api.js';
import { Loaded } from '../ui/loaded.js';
import { Problems } from '../ui/problems.js';

type Job = Schemas['Import'] | Schemas['Reveal'];

interface Props<Of extends Job> {
  /** As the server accepted it. */
  job: Of;
  read: () => Promise<Of>;
  waiting: string;
  refused: string;
  done: (job: Of) => ReactNode;
}

const isWaiting = ({ status }: Job): boolean => status === 'queued' || status === 'running';

/** Follows a push or a reveal to its end, and then has all that is on screen read again. */
export function JobProgress<Of extends Job>(props: Props<Of>): ReactNode {
  const { job, read, waiting, refused, done } = props;
  const query = useQuery<Of>({
    queryKey: ['job', job.id],
    queryFn: read,
    initialData: () => job,
    refetchInterval: ({ state }) =>
      state.data && isWaiting(state.data) && !isRefusal(state.error) ? 750 : false,
  });
  const isOver = !isWaiting(query.data ?? job);
  useEffect(() => {
    if (isOver) void queryClient.invalidateQueries();
  }, [isOver]);
  return (
    <Loaded query={query}>
      {(now) =>
        now.status === 'rejected' || now.status === 'failed' ? (
          <div className="note bad" role="alert">
            <p>
              <strong>{refused}</strong> {now.status === 'failed' && 'The fault is the site’s.'}
            </p>
            <Problems problems={now.problems} />
          </div>
        ) : (
          <div className={isOver ? 'note good' : 'note info'} role="status">
            {isOver ? done(now) : `${now.status === 'queued' ? 'Queued' : 'Running'}. ${waiting}`}
            {now.warnings.length > 0 && (
              <div className="note warn">
                <strong>Warnings</strong>
                <Problems problems={now.warnings} />
              </div>
            )}
          </div>
        )
      }
    </Loaded>
  );
}
