import { createApi, dataOf, type Query, type Schemas } from '@holdout/client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { REFRESH_MS, withQuery } from '../api.js';
import { BoardLegend } from '../board/board-legend.js';
import { BoardNotes } from '../board/board-notes.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { EmbeddedTable } from './embedded-table.js';

const api = createApi(location.origin);

/** No cookie is sent, so everyone sees what a visitor sees, wherever the page is opened. */
const AS_VISITOR = { credentials: 'omit' } as const;

type Board = Schemas['Leaderboard'];

export function EmbeddedBoard({
  slug,
  query,
}: {
  slug: string;
  query: Query<'getLeaderboard'>;
}): ReactNode {
  const params = { path: { slug }, query };
  const loading = useQuery({
    queryKey: ['board'],
    queryFn: () =>
      dataOf(api.GET('/api/v1/benchmarks/{slug}/leaderboard', { params, ...AS_VISITOR })),
    refetchInterval: REFRESH_MS,
  });
  return <Loaded query={loading}>{(board) => <Described slug={slug} board={board} />}</Loaded>;
}

function Described({ slug, board }: { slug: string; board: Board }): ReactNode {
  const params = { path: { slug } };
  const loading = useQuery({
    // The notes compare the board with its phase, so a change of the one reloads the other.
    queryKey: ['benchmark', board.phase, board.version, board.basis, board.sealed],
    queryFn: () => dataOf(api.GET('/api/v1/benchmarks/{slug}', { params, ...AS_VISITOR })),
    refetchInterval: 12 * REFRESH_MS,
    placeholderData: keepPreviousData,
  });
  return <Loaded query={loading}>{(benchmark) => <Content {...{ benchmark, board }} />}</Loaded>;
}

function Content({
  benchmark,
  board,
}: {
  benchmark: Schemas['Benchmark'];
  board: Board;
}): ReactNode {
  const { slug, title, phases } = benchmark;
  const { track, entries, total } = board;
  const phase = phases.find(({ name }) => name === board.phase);
  if (!phase) return null;
  const which = [
    ...(phases.length > 1 ? [`Phase ${phase.name}`] : []),
    ...(phase.tracks.length > 1 ? [`Track ${track}`] : []),
  ];
  const shown = entries.length < total ? `This shows the first ${entries.length}. ` : '';
  return (
    <>
      <header>
        <h1>
          {title} {which.length > 0 && <small className="aside">{which.join(' · ')}</small>}
        </h1>
        <a href={withQuery(`/benchmarks/${slug}`, { phase: phase.name, track })}>
          Full board<span aria-hidden> ↗</span>
          <span className="unseen"> (opens in a new tab)</span>
        </a>
      </header>
      <BoardNotes board={board} of={phase} />
      {!board.sealed && entries.length === 0 && <Empty>No entries yet.</Empty>}
      {entries.length > 0 && (
        <>
          <EmbeddedTable board={board} />
          <BoardLegend board={board} ending={`${shown}It updates by itself.`} />
        </>
      )}
    </>
  );
}
