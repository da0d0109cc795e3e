import type { Schemas } from '@holdout/client';
import { useState, type ReactNode } from 'react';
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
import { Picked } from './picked.js';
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
  return (
    <>
      <Title parts={[benchmark.title]} />
      <LatestNews />
      <BoardFilters />
      <Loaded query={useBoard({ ...choices, ...usePage() })}>
        {(board) => (
          <>
            <BoardNotes board={board} of={phaseOf(benchmark, board.phase)} />
            {!board.sealed && (
              <Entries key={`${board.phase} ${board.track}`} {...{ board, choices }} />
            )}
            <EmbedSnippet board={board} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Entries({ board, choices }: { board: Board; choices: BoardQuery }): ReactNode {
  const { path, query } = useBoardParams();
  const [picked, setPicked] = useState<Schemas['Entry'][]>([]);
  const pick = (entry: Schemas['Entry']): void => {
    const others = picked.filter(({ submissionId }) => submissionId !== entry.submissionId);
    setPicked(others.length < picked.length ? others : [...others, entry]);
  };
  if (board.entries.length === 0) {
    const isNarrowed = board.total > 0 || choices.search || choices.only || choices.field;
    return (
      <>
        <Empty>{isNarrowed ? 'No entry matches.' : 'No entries yet.'}</Empty>
        <Pager total={board.total} />
      </>
    );
  }
  return (
    <>
      <BoardTable board={board} picked={picked} onPick={pick} />
      <Picked entries={picked} />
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
