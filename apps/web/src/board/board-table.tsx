import './board.css';
import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { phaseOf, tasksOf, useBenchmark, type Task } from '../benchmark/use-benchmark.js';
import { Axis, IntervalBar, scaleOver, type Scale } from '../charts/interval-bar.js';
import { EntryLink } from '../entry/entry-link.js';
import { interval, range, score } from '../ui/format.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Table } from '../ui/table.js';
import { Tag } from '../ui/tag.js';
import { useUrlState } from '../ui/url-state.js';

type Entry = Schemas['Entry'];

interface Column {
  title: string;
  sort?: string;
  hint: string;
  of: (entry: Entry) => { median: number | null; interval: number[] | null } | undefined;
}

interface Props {
  board: Schemas['Leaderboard'];
  picked: Entry[];
  onPick: (entry: Entry) => void;
}

export function BoardTable({ board, picked, onPick }: Props): ReactNode {
  const { entries, basis, sort, direction } = board;
  const [, set] = useUrlState();
  const columns = columnsOf(tasksOf(phaseOf(useBenchmark(), board.phase), board.track));
  const scale = scaleNearTop(entries);
  const order = direction === 'lower' ? 'ascending' : 'descending';
  const head = (title: string, by?: string, hint?: string): ReactNode => (
    <th
      key={by ?? title}
      scope="col"
      className="number"
      title={hint}
      aria-sort={by === sort ? order : undefined}
    >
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
  const figures = (by?: string): string => (by === sort ? 'number sorted' : 'number');
  return (
    <Table label="Leaderboard" className="board">
      <thead>
        <tr>
          <th scope="col" className="rank">
            Rank <small className="aside">range</small>
          </th>
          <th scope="col" className="entry">
            Entry
          </th>
          <th scope="col" className="team">
            Team
          </th>
          {head('Median', 'median')}
          <th scope="col" className="drawn">
            95% interval
            <Axis scale={scale} />
          </th>
          {head('Mean', 'mean')}
          {columns.map(({ title, sort: by, hint }) => head(title, by, hint))}
          {head('Tries', undefined, 'The team’s scored submissions')}
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => {
          const { submissionId, name, team, rank, rankRange, declared } = entry;
          const { median, mean, interval: ends, meanInterval } = entry.score;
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
                    <small className="aside">{rankRange ? range(rankRange) : 'none'}</small>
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
              <td className={figures('median')}>
                <strong>{score(median, basis)}</strong>
                <small className="aside">{interval(ends, basis)}</small>
              </td>
              <td>
                <IntervalBar
                  scale={scale}
                  value={median}
                  interval={ends}
                  label={interval(ends, basis)}
                />
              </td>
              <td className={figures('mean')} title={interval(meanInterval, basis)}>
                {score(mean, basis)}
              </td>
              {columns.map(({ title, sort: by, of }) => (
                <td
                  key={title}
                  className={figures(by)}
                  title={interval(of(entry)?.interval ?? null, basis)}
                >
                  {score(of(entry)?.median, basis)}
                </td>
              ))}
              <td className="number muted">{entry.teamSubmissions ?? '–'}</td>
            </tr>
          );
        })}
      </tbody>
    </Table>
  );
}

/** A column for each task. The score of a lone task is the median itself, so its metrics stand there. */
function columnsOf(tasks: Task[]): Column[] {
  if (tasks.length === 1) {
    return tasks[0].metrics.map(({ name, signature }) => ({
      title: name,
      hint: signature,
      of: (entry) => entry.tasks[tasks[0].name]?.metrics[name],
    }));
  }
  return tasks.map(({ name, metrics, weight }) => {
    const averaged = metrics.filter((metric) => metric.averaged).map((metric) => metric.name);
    return {
      title: name,
      sort: `task:${name}`,
      hint: `${averaged.join(' and ')}${weight === 0 ? ', not averaged' : ''}`,
      of: (entry) => entry.tasks[name]?.score,
    };
  });
}

/** How many of the leader's intervals away an entry may lie and still stretch the scale. */
const REACH = 10;

/** One weak baseline would otherwise shrink every interval to a dot. */
function scaleNearTop(entries: Entry[]): Scale {
  const {
    median,
    interval: [low, high],
  } = entries[0].score;
  const near = entries.filter(
    (entry) => Math.abs(entry.score.median - median) <= REACH * (high - low),
  );
  const drawn = near.length * 2 > entries.length ? near : entries;
  return scaleOver(drawn.flatMap((entry) => entry.score.interval));
}
