import { dataOf, isUnfinished, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, withQuery } from '../api.js';
import { EntryTags } from '../entry/entry-tags.js';
import { ColumnAssumed, FileList, otherWarnings, Reading } from '../entry/reading.js';
import { whyNoScore, type Submission } from '../entry/use-submission.js';
import { counted, interval, score } from '../ui/format.js';
import { ErrorNote } from '../ui/loaded.js';
import { ProblemsNote } from '../ui/problems.js';
import { Table } from '../ui/table.js';
import { Tag } from '../ui/tag.js';
import { UnreliableMark, UnreliableNote } from '../ui/unreliable.js';
import { ToColumnChoice } from './column-choice.js';
import { OutcomeCard } from './outcome.js';

/** More than these start folded. */
const FEW_WARNINGS = 4;

export type Accepted = Schemas['TrackSubmissions'];

/** Follows an upload's submissions. They are scored in order, so it asks up to the first that waits. */
export function useVerdicts(accepted?: Accepted): UseQueryResult<Submission[]> {
  const sent = accepted?.submissions ?? [];
  return useQuery({
    queryKey: ['verdicts', sent.map(({ id }) => id)],
    queryFn: async ({ client, queryKey }) => {
      const entries = [...(client.getQueryData<Submission[]>(queryKey) ?? sent)];
      for (const [at, entry] of entries.entries()) {
        if (!isUnfinished(entry)) continue;
        const params = { path: { id: entry.id } };
        entries[at] = await dataOf(api.GET('/api/v1/submissions/{id}', { params }));
        if (isUnfinished(entries[at])) break;
      }
      return entries;
    },
    refetchInterval: ({ state }) => ((state.data ?? sent).some(isUnfinished) ? 750 : false),
    enabled: accepted !== undefined,
  });
}

interface Props {
  accepted: Accepted;
  query: UseQueryResult<Submission[]>;
  isCheck: boolean;
}

/** What becomes of an upload to all tracks, a row for each. */
export function TrackVerdicts({ accepted, query, isCheck }: Props): ReactNode {
  const { refused, ignored } = accepted;
  const entries = query.data ?? accepted.submissions;
  const statuses = [...entries.map(({ status }) => status), ...refused.map(() => 'refused')];
  const tally = [...new Set(statuses)].map(
    (status) => `${statuses.filter((one) => one === status).length} ${status}`,
  );
  const [{ benchmark, phase }] = entries;
  return (
    <OutcomeCard isCheck={isCheck} isFinal={!entries.some(isUnfinished)}>
      <p role="status">
        <strong>{counted(statuses.length, 'track')}:</strong> {tally.join(', ')}.{' '}
        {statuses.includes('rejected') &&
          'A rejected track spends no quota. Mend its files, and send only those again.'}
      </p>
      <ColumnAssumed entries={entries} />
      <ToColumnChoice entries={entries} />
      {query.error && <ErrorNote error={query.error} />}
      <Table label="Tracks" titles={['Track', 'Status', ...(isCheck ? [] : ['#Median'])]}>
        {entries.map((entry) => (
          <Verdict key={entry.id} entry={entry} isCheck={isCheck} />
        ))}
        {refused.map(({ track }) => (
          <tr key={track}>
            <th scope="row">{track}</th>
            <td colSpan={isCheck ? 1 : 2}>
              <Tag tone="bad">refused</Tag>
            </td>
          </tr>
        ))}
      </Table>
      <UnreliableNote of={entries.map(({ result }) => result?.score)} />
      {entries.some(({ result }) => result?.basis === 'public') && (
        <p className="note warn">
          <strong>Provisional.</strong> These are the scores on the public part of the test set.
        </p>
      )}
      <ProblemsNote
        tone="bad"
        title="Not entered"
        problems={refused.map(({ track, code, detail }) => ({
          code,
          message: `${track}: ${detail}`,
        }))}
      />
      {entries.map(({ id, track, problems }) => (
        <ProblemsNote key={id} tone="bad" title={track} problems={problems} />
      ))}
      <Warnings entries={entries} />
      <FileList names={ignored} what="for no track" />
      <Reading entry={readingOf(entries)} />
      {statuses.includes('scored') && (
        <p className="row">
          <Link className="button" to={withQuery(`/benchmarks/${benchmark}/overview`, { phase })}>
            See the overview
          </Link>
        </p>
      )}
    </OutcomeCard>
  );
}

function Verdict({ entry, isCheck }: { entry: Submission; isCheck: boolean }): ReactNode {
  const { id, track, result } = entry;
  return (
    <tr>
      <th scope="row">{isCheck ? track : <Link to={`/entries/${id}`}>{track}</Link>}</th>
      <td>
        <EntryTags entry={entry} />
      </td>
      {!isCheck && (
        <td className="number">
          {result ? score(result.score.median, result.precision) : whyNoScore(entry)}
          {result && (
            <small className="aside">
              <UnreliableMark of={result.score} />
              {interval(result.score.interval, result.precision)}
            </small>
          )}
        </td>
      )}
    </tr>
  );
}

function Warnings({ entries }: { entries: Submission[] }): ReactNode {
  const total = entries.flatMap(otherWarnings).length;
  if (total === 0) return null;
  return (
    <details open={total <= FEW_WARNINGS}>
      <summary>{counted(total, 'warning')}</summary>
      {entries.map((entry) => (
        <ProblemsNote key={entry.id} title={entry.track} problems={otherWarnings(entry)} />
      ))}
    </details>
  );
}

/** The files that the tracks read, and those that none did. */
function readingOf(entries: Submission[]): Pick<Submission, 'files' | 'ignored'> {
  const files = entries.flatMap((entry) => entry.files ?? []);
  const ignored = new Set(entries.flatMap((entry) => entry.ignored ?? []));
  for (const { file } of files) ignored.delete(file);
  return { files, ignored: [...ignored] };
}
