import './board.css';
import type { Schemas } from '@holdout/client';
import type { ReactElement, ReactNode } from 'react';
import { phaseOf, tasksOf, useBenchmark, type Task } from '../benchmark/use-benchmark.js';
import { EntryLink } from '../entry/entry-link.js';
import { type Digits, digitsOf, hasInterval, interval, range, score } from '../ui/format.js';
import { barsHead, IntervalBar, scaleOver, type Scale } from '../ui/interval-bar.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Table } from '../ui/table.js';
import { Tag } from '../ui/tag.js';
import { UnreliableMark } from '../ui/unreliable.js';
import { useUrlState } from '../ui/url-state.js';
import { rankedScore } from './use-board.js';

type Entry = Schemas['Entry'];

interface Column {
  title: string;
  sort?: string;
  hint: string;
  digits: Digits;
  of: (entry: Entry) => { median: number | null; interval: number[] | null } | undefined;
}

interface Props {
  board: Schemas['Leaderboard'];
  picked: Entry[];
  onPick: (entry: Entry) => void;
}

export function BoardTable({ board, picked, onPick }: Props): ReactNode {
  const { entries, sort, slice, direction, fields = [] } = board;
  const [, set] = useUrlState();
  const columns = columnsOf(tasksOf(phaseOf(useBenchmark(), board.phase), board.track), board);
  const ranked = digitsOf(board.precision, board.slice?.task);
  const scale = scaleNearTop(entries.map(rankedScore));
  const hasIntervals = entries.some((entry) => hasInterval(rankedScore(entry)));
  const hasRanges = hasIntervals || entries.some(({ rankRange }) => rankRange);
  const order = direction === 'lower' ? 'ascending' : 'descending';
  const head = (title: string, by?: string, hint?: string): ReactElement => (
    <th scope="col" className="number" title={hint} aria-sort={by === sort ? order : undefined}>
      {by ? (
        <button onClick={() => set({ sort: by === 'median' ? undefined : by })}>
          {title}
          {by === sort && <span aria-hidden> {direction === 'lower' ? '↑' : '↓'}</span>}
        </button>
      ) : (
        title
      )}
    </th>
  );
  const titles = [
    <th scope="col" className="rank">
      Rank {hasRanges && <small className="aside">range</small>}
    </th>,
    <th scope="col" className="entry">
      Entry
    </th>,
    <th scope="col" className="team">
      Team
    </th>,
    slice
      ? head(
          'Slice',
          sort,
          `The median on the slice ${slice.column}: ${slice.value} of ${slice.task}`,
        )
      : head('Median', 'median'),
    barsHead(hasIntervals ? '95% interval' : 'No intervals', scale, 'drawn'),
    ...(slice ? [head('Overall', 'median')] : []),
    head(slice ? 'Overall mean' : 'Mean', 'mean'),
    ...columns.map(({ title, sort: by, hint }) => head(title, by, hint)),
    head('Tries', undefined, 'The team’s scored submissions'),
    ...fields.map(({ title }) => (
      <th scope="col" className="answer">
        <div>{title}</div>
      </th>
    )),
  ];
  const figures = (by?: string): string => (by === sort ? 'number sorted' : 'number');
  return (
    <Table label="Leaderboard" className="board" titles={titles}>
      {entries.map((entry) => {
        const { submissionId, name, team, rank, rankRange, declared } = entry;
        const { median, interval: ends } = rankedScore(entry);
        const { mean, meanInterval } = entry.score;
        return (
          <tr key={submissionId}>
            <td className="rank">
              <label>
                <input
                  type="checkbox"
                  aria-label={`Compare ${name}`}
                  checked={picked.some((other) => other.submissionId === submissionId)}
                  onChange={() => onPick(entry)}
                />
                <span>
                  <strong>{rank}</strong>
                  {hasRanges && (
                    <small className="aside">{rankRange ? range(rankRange) : 'none'}</small>
                  )}
                </span>
              </label>
            </td>
            <th scope="row" className="entry">
              <EntryLink id={submissionId} name={name} />
              <small className="aside links">
                <span className="by">{team.name}</span>
                {declared.paperUrl && <OutsideLink to={declared.paperUrl}>paper</OutsideLink>}
                {declared.codeUrl && <OutsideLink to={declared.codeUrl}>code</OutsideLink>}
                {entry.trainedAfterInputs && <Tag tone="info">later cut-off</Tag>}
              </small>
            </th>
            <td className="team">{team.name}</td>
            <td className={figures(slice ? sort : 'median')}>
              <strong>{score(median, ranked)}</strong>
              <small className="aside">
                <UnreliableMark of={rankedScore(entry)} />
                {interval(ends, ranked)}
              </small>
            </td>
            <td>
              <IntervalBar
                scale={scale}
                value={median}
                interval={ends}
                label={interval(ends, ranked)}
              />
            </td>
            {slice && (
              <td className="number" title={interval(entry.score.interval, board.precision)}>
                <UnreliableMark of={entry.score} />
                {score(entry.score.median, board.precision)}
              </td>
            )}
            <td className={figures('mean')} title={interval(meanInterval, board.precision)}>
              {score(mean, board.precision)}
            </td>
            {columns.map(({ title, sort: by, of, digits }) => (
              <td
                key={title}
                className={figures(by)}
                title={interval(of(entry)?.interval ?? null, digits)}
              >
                <UnreliableMark of={of(entry)} />
                {score(of(entry)?.median, digits)}
              </td>
            ))}
            <td className="number muted">{entry.teamSubmissions ?? '–'}</td>
            {fields.map((field) => (
              <td key={field.name} className="answer">
                <div>{entry.fields?.[field.name] ?? '–'}</div>
              </td>
            ))}
          </tr>
        );
      })}
    </Table>
  );
}

/** A column for each task. The score of a lone task is the median itself, so its metrics stand there. */
function columnsOf(tasks: Task[], { precision }: Props['board']): Column[] {
  if (tasks.length === 1) {
    return tasks[0].metrics.map(({ name, signature }) => ({
      title: name,
      hint: signature,
      digits: digitsOf(precision, tasks[0].name, name),
      of: (entry) => entry.tasks[tasks[0].name]?.metrics[name],
    }));
  }
  return tasks.map(({ name, metrics, weight }) => {
    const averaged = metrics.filter((metric) => metric.averaged).map((metric) => metric.name);
    return {
      title: name,
      sort: `task:${name}`,
      hint: `${averaged.join(' and ')}${weight === 0 ? ', not averaged' : ''}`,
      digits: digitsOf(precision, name),
      of: (entry) => entry.tasks[name]?.score,
    };
  });
}

/** How many of the leader's intervals away an entry may lie and still stretch the scale. */
const REACH = 10;

/** Scales to the entries near the top, or one weak baseline would shrink every interval to a dot. */
function scaleNearTop(scores: Entry['score'][]): Scale {
  const {
    median,
    interval: [low, high],
  } = scores[0];
  const near = scores.filter((one) => Math.abs(one.median - median) <= REACH * (high - low));
  const drawn = near.length * 2 > scores.length ? near : scores;
  return scaleOver(drawn.flatMap((one) => [one.median, ...one.interval]));
}
