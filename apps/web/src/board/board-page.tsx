import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { isRefusal } from '../api.js';
import { phaseOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { LatestNews } from '../news/latest-news.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Pager, usePage } from '../ui/pager.js';
import { Title } from '../ui/title.js';
import { useUrlState } from '../ui/url-state.js';
import { BoardFilters } from './board-filters.js';
import { BoardLegend } from './board-legend.js';
import { BoardNotes } from './board-notes.js';
import { BoardTable } from './board-table.js';
import { EmbedSnippet } from './embed-snippet.js';
import { ExportLinks } from './export-links.js';
import { OtherScores } from './other-scores.js';
import { Picked, usePicked } from './picked.js';
import { rankedBy } from './ranked-score.js';
import { useBoard, useBoardParams, useFieldFilter, type BoardQuery } from './use-board.js';

type Board = Schemas['Leaderboard'];

export function BoardPage(): ReactNode {
  const benchmark = useBenchmark();
  const field = useFieldFilter();
  const [{ sort, entries, only, search, reveal }] = useUrlState();
  // The values are not checked here, since the server explains an unknown one.
  const choices = {
    sort,
    entries,
    only,
    field,
    reveal,
    search: search?.trim() || undefined,
  } as BoardQuery;
  const query = useBoard({ ...choices, ...usePage() });
  return (
    <>
      <Title parts={[benchmark.title]} />
      <LatestNews />
      <BoardFilters />
      <Loaded query={query}>
        {(board) => (
          <>
            <BoardNotes board={board} of={phaseOf(benchmark, board.phase)} />
            {board.sealed ? <OtherScores /> : <Entries {...{ board, choices }} />}
            <EmbedSnippet board={board} />
          </>
        )}
      </Loaded>
      {sort && isRefusal(query.error) && <OtherOrder />}
    </>
  );
}

/** Says in sight what the order is, and leads back to the usual one even where no table is left. */
function OtherOrder({ by }: { by?: string }): ReactNode {
  const [, set] = useUrlState();
  return (
    <p className="row">
      {by && <span>Ranked by {by}.</span>}
      <button type="button" onClick={() => set({ sort: undefined })}>
        Back to the overall ranking
      </button>
    </p>
  );
}

function Entries({ board, choices }: { board: Board; choices: BoardQuery }): ReactNode {
  const { path, query } = useBoardParams();
  const [picked, setPicked] = usePicked();
  const pick = (id: string): void =>
    setPicked(picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id]);
  const isUsualOrder = board.sort === 'median';
  const order = !isUsualOrder && <OtherOrder by={rankedBy(board)} />;
  if (board.entries.length === 0) {
    const isNarrowed = board.total > 0 || choices.search || choices.only || choices.field;
    const none = isUsualOrder ? 'No entries yet.' : 'No entry has this score.';
    return (
      <>
        {order}
        <Empty>{isNarrowed ? 'No entry matches.' : none}</Empty>
        <Pager total={board.total} />
      </>
    );
  }
  return (
    <>
      {order}
      <BoardTable board={board} picked={picked} onPick={pick} />
      <Picked ids={picked} listed={board.entries} onClear={() => setPicked([])} />
      <Pager total={board.total} />
      <BoardLegend
        board={board}
        ending="Tick two entries to compare them, or more for a paper’s table. This page updates by itself."
      />
      <ExportLinks
        path={`/api/v1/benchmarks/${path.slug}/leaderboard/export`}
        query={{ ...query, ...choices }}
      />
    </>
  );
}
