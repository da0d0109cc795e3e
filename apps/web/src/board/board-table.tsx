import './board.css';
import type { Schemas } from '@holdout/client';
import { countsReveals, entryNames, rankedFirst, sortOf } from '@holdout/formats/tables';
import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { phaseOf, tasksOf, useBenchmark, type Task } from '../benchmark/use-benchmark.js';
import { EntryLink } from '../entry/entry-link.js';
import { digitsOf, hasInterval, interval, range, score } from '../ui/format.js';
import { barsHead, IntervalBar, scaleOver, type Scale } from '../ui/interval-bar.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Table } from '../ui/table.js';
import { Tag } from '../ui/tag.js';
import { UnreliableMark } from '../ui/unreliable.js';
import { useUrlState } from '../ui/url-state.js';
import { PickedShortcut } from './picked.js';
import { rankedBy, rankedScore, type RankedScore } from './ranked-score.js';
import { ScoreCell } from './score-cell.js';

type Column = Schemas['ScoreColumn'];

interface Props {
  board: Schemas['Leaderboard'];
  /** The ids of the ticked entries. */
  picked: string[];
  onPick: (id: string) => void;
}

export function BoardTable({ board, picked, onPick }: Props): ReactNode {
  const { entries, sort, slice, filter, direction, fields = [] } = board;
  const [, set] = useUrlState();
  const tasks = tasksOf(phaseOf(useBenchmark(), board.phase), board.track);
  const [first, ...columns] = rankedFirst(board);
  const ranked = digitsOf(board.precision, slice?.task ?? first.task);
  const scores = entries.map((entry) => rankedScore(board, entry));
  const names = entryNames(entries);
  const scale = scaleNearTop(scores);
  const hasIntervals = scores.some(hasInterval);
  const hasRanges = hasIntervals || entries.some(({ rankRange }) => rankRange);
  const hasReveals = countsReveals(board.reveals);
  const order = direction === 'lower' ? 'ascending' : 'descending';
  const leading = slice ? sort : sortOf(first);
  const leadingButton = useRef<HTMLButtonElement>(null);
  // The table scrolls within itself, and other rows are read from their start.
  useEffect(() => {
    leadingButton.current?.closest('.scroller')?.scrollTo(0, 0);
  }, [sort, filter]);
  const rankBy = (by: string): void => {
    set({ sort: by === 'median' ? undefined : by });
    // The column moves to the front, and the focus goes with it.
    leadingButton.current?.focus({ preventScroll: true });
  };
  const head = (title: string, by?: string, hint?: string, measure?: string): ReactElement => (
    <th scope="col" className="number" title={hint} aria-sort={by === leading ? order : undefined}>
      {by ? (
        <button
          ref={by === leading ? leadingButton : undefined}
          className={by !== leading && title.includes(' ') ? 'wraps' : undefined}
          onClick={() => rankBy(by)}
        >
          {title}
          {by === leading && <span aria-hidden> {direction === 'lower' ? '↑' : '↓'}</span>}
        </button>
      ) : (
        title
      )}
      {measure && <small className="aside measure">{measure}</small>}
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
      ? head('Slice', sort, `Ranked by ${rankedBy(board)}`)
      : head(first.title, leading, hintOf(first, tasks), first.measure),
    barsHead(hasIntervals ? '95% interval' : 'No intervals', scale, 'drawn'),
    ...(slice ? [head('Overall', 'median', hintOf(first, tasks), first.measure)] : []),
    ...columns.map((column) => {
      const title = slice && column.task === undefined ? 'Overall mean' : column.title;
      return head(title, sortOf(column), hintOf(column, tasks), column.measure);
    }),
    head('Tries', undefined, 'The team’s scored submissions'),
    ...(hasReveals
      ? [
          head(
            'Reveals',
            undefined,
            'Those that gave the team a new score, except on an anonymous entry',
          ),
        ]
      : []),
    ...fields.map(({ title }) => (
      <th scope="col" className="answer">
        <div>{title}</div>
      </th>
    )),
  ];
  return (
    <Table label="Leaderboard" className="board" titles={titles}>
      {entries.map((entry, row) => {
        const { submissionId, name, team, rank, rankRange, declared } = entry;
        const { value, interval: ends } = scores[row];
        const isPicked = picked.includes(submissionId);
        return (
          <tr key={submissionId}>
            <td className="rank">
              <label>
                <input
                  type="checkbox"
                  aria-label={`Compare ${names[row]}`}
                  checked={isPicked}
                  onChange={() => onPick(submissionId)}
                />
                <span>
                  <strong>{rank}</strong>
                  {hasRanges && (
                    <small className="aside">{rankRange ? range(rankRange) : 'none'}</small>
                  )}
                </span>
              </label>
              {isPicked && <PickedShortcut ids={picked} />}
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
            <td className="number sorted">
              <strong>{score(value, ranked)}</strong>
              <small className="aside">
                <UnreliableMark of={scores[row]} />
                {interval(ends, ranked)}
              </small>
            </td>
            <td>
              <IntervalBar
                scale={scale}
                value={value}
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
            {columns.map((column, at) => (
              <ScoreCell key={at} {...{ entry, column }} precision={board.precision} />
            ))}
            <td className="number muted">{entry.teamSubmissions ?? '–'}</td>
            {hasReveals && <td className="number muted">{entry.teamReveals ?? '–'}</td>}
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

function hintOf(column: Column, tasks: Task[]): string | undefined {
  const task = tasks.length === 1 ? tasks[0] : tasks.find(({ name }) => name === column.task);
  if (!task) return undefined;
  const signatures = task.metrics
    .filter(({ name, averaged }) => (column.metric ? name === column.metric : averaged))
    .map(({ signature }) => signature);
  return `${signatures.join(' and ')}${task.weight === 0 ? ', not averaged' : ''}`;
}

/** How many of the leader's intervals away an entry may lie and still stretch the scale. */
const REACH = 10;

/** Scales to the entries near the top, or one weak baseline would shrink every interval to a dot. */
function scaleNearTop(scores: RankedScore[]): Scale {
  const {
    value,
    interval: [low, high],
  } = scores[0];
  const near = scores.filter((one) => Math.abs(one.value - value) <= REACH * (high - low));
  const drawn = near.length * 2 > scores.length ? near : scores;
  return scaleOver(drawn.flatMap((one) => [one.value, ...one.interval]));
}
