import { dataOf, type Schemas } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, isRefusal, REFRESH_MS } from '../api.js';
import { Facts } from '../ui/facts.js';
import { count, counted } from '../ui/format.js';
import { isDatabaseDown, Loaded } from '../ui/loaded.js';
import { Table } from '../ui/table.js';
import { Tag } from '../ui/tag.js';
import { Time } from '../ui/time.js';
import { Title } from '../ui/title.js';

type Health = Schemas['SystemHealth'] & { now: number };

/**
 * A worker counts as silent after four missed heartbeats. A dead one stays listed until another
 * clears it.
 */
const SILENT_SECONDS = 20;
const KINDS = {
  import: 'Pushes',
  evaluation: 'Scoring',
  reveal: 'Reveals',
  leakage: 'Leakage audits',
  cleaning: 'Clean versions',
};

async function readHealth(): Promise<Health> {
  const call = api.GET('/api/v1/system', {
    cache: 'no-store',
    signal: AbortSignal.timeout(2 * REFRESH_MS),
  });
  const health = await dataOf(call);
  // Use the server's clock, since this computer's may be minutes out.
  const date = (await call).response.headers.get('date');
  return { ...health, now: date ? Date.parse(date) : Date.now() };
}

export function Component(): ReactNode {
  const query = useQuery({
    queryKey: ['system'],
    queryFn: readHealth,
    refetchInterval: REFRESH_MS,
    gcTime: 0,
    retry: false,
  });
  const { error } = query;
  return (
    <>
      <Title parts={['Health', 'Admin']} />
      {error && !isRefusal(error) ? (
        <Unanswered error={error} />
      ) : (
        <Loaded query={query}>{(health) => <Report {...health} />}</Loaded>
      )}
    </>
  );
}

const TONES = { ok: 'good', down: 'bad', unknown: undefined } as const;

const state = (of: keyof typeof TONES): ReactNode => <Tag tone={TONES[of]}>{of}</Tag>;

/** It replaces the last report, which would say that all is well. */
function Unanswered({ error }: { error: Error }): ReactNode {
  const isDatabase = isDatabaseDown(error);
  return (
    <>
      <p className="note bad" role="alert">
        <strong>The {isDatabase ? 'database' : 'server'} does not answer,</strong> so nothing is
        known of jobs and workers. This page keeps trying.
      </p>
      <Facts
        facts={{ Database: state(isDatabase ? 'down' : 'unknown'), Queue: state('unknown') }}
      />
    </>
  );
}

function Report({ database, queue, jobs, workers, now }: Health): ReactNode {
  const silence = (seenAt: string): number =>
    Math.max(0, Math.round((now - Date.parse(seenAt)) / 1000));
  const isAlive = ({ seenAt }: Health['workers'][number]): boolean =>
    silence(seenAt) <= SILENT_SECONDS;
  const alive = workers.filter(isAlive).length;
  const stuck = jobs.reduce((sum, { waitingForSandbox }) => sum + waitingForSandbox, 0);
  return (
    <>
      {database === 'down' ? (
        <p className="note bad" role="alert">
          <strong>The database does not answer,</strong> so nothing is known of jobs and workers.
        </p>
      ) : alive === 0 ? (
        <p className="note bad" role="alert">
          <strong>No worker is alive.</strong> Uploads are kept, but nothing is scored, imported or
          revealed until you start one with <code>holdout worker</code>.
        </p>
      ) : (
        <p role="status">
          {counted(alive, 'worker is', 'workers are')} alive. This page updates by itself.
        </p>
      )}
      {stuck > 0 && (
        <p className="note bad" role="alert">
          <strong>{counted(stuck, 'job waits', 'jobs wait')} for a sandbox.</strong> No live worker
          can run the scoring program. Start one that can, in the environment that the task names.
        </p>
      )}
      <Facts facts={{ Database: state(database), Queue: state(queue) }} />
      {jobs.length > 0 && (
        <>
          <h2>Jobs</h2>
          <Table
            label="Jobs"
            titles={['Kind', '#Queued', '#Running', '#Failed in 24 h', 'Oldest waits since']}
          >
            {jobs.map(({ kind, queued, running, failedLastDay, oldestQueuedAt }) => (
              <tr key={kind}>
                <th scope="row">{KINDS[kind]}</th>
                <td className="number">{count(queued)}</td>
                <td className="number">{count(running)}</td>
                <td className="number">{count(failedLastDay)}</td>
                <td>{oldestQueuedAt ? <Time at={oldestQueuedAt} /> : '–'}</td>
              </tr>
            ))}
          </Table>
        </>
      )}
      {workers.length > 0 && (
        <>
          <h2>Workers</h2>
          <Table
            label="Workers"
            className="roomy"
            titles={[
              'Host',
              'State',
              '#Process',
              '#Jobs at once',
              'Runs programs',
              '#Last heard',
              'Started',
            ]}
          >
            {workers.map((worker) => (
              <tr key={worker.id}>
                <th scope="row">{worker.host}</th>
                <td>
                  {isAlive(worker) ? <Tag tone="good">alive</Tag> : <Tag tone="bad">silent</Tag>}
                </td>
                <td className="number">{worker.pid}</td>
                <td className="number">{worker.concurrency}</td>
                <td>
                  {worker.environments.length > 0 ? `In ${worker.environments.join(', ')}` : 'No'}
                  {worker.sandboxProblem && (
                    <small className="aside">{worker.sandboxProblem}</small>
                  )}
                </td>
                <td className="number">{count(silence(worker.seenAt))} s ago</td>
                <td>
                  <Time at={worker.startedAt} />
                </td>
              </tr>
            ))}
          </Table>
        </>
      )}
    </>
  );
}
