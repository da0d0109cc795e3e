import './researcher.css';
import { dataOf, isUnfinished } from '@holdout/client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, REFRESH_MS } from '../api.js';
import { phaseOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { EntryTags } from '../entry/entry-tags.js';
import { whyNoScore, type Submission } from '../entry/use-submission.js';
import { SignedIn } from '../shell/viewer.js';
import { interval, score } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Pager, usePage } from '../ui/pager.js';
import { Table } from '../ui/table.js';
import { Time } from '../ui/time.js';
import { Title } from '../ui/title.js';
import { EntryActions } from './entry-actions.js';

export function Component(): ReactNode {
  const { title } = useBenchmark();
  return (
    <>
      <Title parts={['My entries', title]} />
      <SignedIn to="see your team’s entries">{() => <Entries />}</SignedIn>
    </>
  );
}

function Entries(): ReactNode {
  const { slug } = useBenchmark();
  const query = { ...usePage(), own: 'true', breakdowns: 'false' } as const;
  const list = useQuery({
    queryKey: ['own-entries', slug, query],
    queryFn: () =>
      dataOf(
        api.GET('/api/v1/benchmarks/{slug}/submissions', { params: { path: { slug }, query } }),
      ),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      state.data?.submissions.some(isUnfinished) ? 1000 : 3 * REFRESH_MS,
  });
  return (
    <Loaded query={list}>
      {({ total, submissions }) =>
        total === 0 ? (
          <Empty>
            Your team has no entries yet. <Link to={`/benchmarks/${slug}/submit`}>Submit one</Link>.
          </Empty>
        ) : (
          <>
            <Table
              label="Your team’s entries"
              className="own-entries"
              titles={['Entry', '#Median', 'Status', 'Received', 'Actions']}
            >
              {submissions.map((entry) => (
                <Row key={entry.id} entry={entry} />
              ))}
            </Table>
            <Pager total={total} />
            <p className="muted">
              The final entry is the one that your team selected. Where a phase has a reveal,
              “counts” marks the entry that it takes, selected or not, unless that would give sealed
              scores away.
            </p>
          </>
        )
      }
    </Loaded>
  );
}

function Row({ entry }: { entry: Submission }): ReactNode {
  const { id, name, track, status, result, queuePosition, receivedAt, disqualified } = entry;
  const benchmark = useBenchmark();
  const phase = phaseOf(benchmark, entry.phase);
  const phaseAndTrack = [
    benchmark.phases.length > 1 && entry.phase,
    phase.tracks.length > 1 && track,
  ];
  const aside = (words: ReactNode): ReactNode => words && <small className="aside">{words}</small>;
  return (
    <tr>
      <th scope="row">
        <Link to={`/entries/${id}`}>{name}</Link>
        {aside(phaseAndTrack.filter(Boolean).join(' · '))}
      </th>
      <td className="number">
        {result ? (
          <>
            <strong>{score(result.score.median, result.precision)}</strong>
            {aside(interval(result.score.interval, result.precision))}
            {aside(result.basis === 'public' && 'provisional')}
            {aside(result.version !== phase.version && `on version ${result.version}`)}
          </>
        ) : (
          whyNoScore(entry)
        )}
      </td>
      <td>
        <EntryTags entry={entry} />
        {aside(queuePosition && `Number ${queuePosition} in the queue`)}
        {aside(disqualified !== null && `Reason: ${disqualified}`)}
        {aside(status === 'rejected' && <Link to={`/entries/${id}`}>See why</Link>)}
      </td>
      <td>
        <Time at={receivedAt} />
      </td>
      <td>
        {entry.formerTeam ? (
          aside(
            `You sent it for a team that you have left (${entry.shownAs}). Its members can change it.`,
          )
        ) : (
          <EntryActions entry={entry} isOwn />
        )}
      </td>
    </tr>
  );
}
