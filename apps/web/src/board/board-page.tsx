import type { Schemas } from '@holdout/client';
import { useState, type ReactNode } from 'react';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { counted, gap, hasInterval } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Pager, usePage } from '../ui/pager.js';
import { Title } from '../ui/title.js';
import { useUrlState } from '../ui/url-state.js';
import { BoardFilters } from './board-filters.js';
import { BoardNotes } from './board-notes.js';
import { BoardTable } from './board-table.js';
import { ExportLinks } from './export-links.js';
import { Picked } from './picked.js';
import {
  rankedScore,
  useBoard,
  useBoardParams,
  useFieldFilter,
  type BoardQuery,
} from './use-board.js';

type Board = Schemas['Leaderboard'];

export function BoardPage(): ReactNode {
  const { title } = useBenchmark();
  const field = useFieldFilter();
  const [{ sort, entries, only, search }] = useUrlState();
  // The values are not checked here, since the server explains an unknown one.
  const choices = { sort, entries, only, field, search: search?.trim() || undefined } as BoardQuery;
  return (
    <>
      <Title parts={[title]} />
      <BoardFilters />
      <Loaded query={useBoard({ ...choices, ...usePage() })}>
        {(board) => (
          <>
            <BoardNotes board={board} />
            {!board.sealed && (
              <Entries key={`${board.phase} ${board.track}`} {...{ board, choices }} />
            )}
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
      <Legend {...board} />
      <ExportLinks
        path={`/api/v1/benchmarks/${path.slug}/leaderboard/export`}
        query={{ ...query, ...choices }}
      />
    </>
  );
}

function Legend(board: Board): ReactNode {
  const { total, entries, resolution, direction, version, sort, slice } = board;
  const stored = sort.startsWith('task:') ? sort.slice(5) : `the ${sort} over seeds`;
  const measured = entries.filter((entry) => hasInterval(rankedScore(entry)));
  const sentences = [
    `${counted(total, 'entry', 'entries')} on version ${version} of the test set, ranked by ${slice ? `the median on the slice ${slice.column}: ${slice.value} of ${slice.task} (${counted(slice.examples, 'example')})` : stored}; ${direction} is better.`,
    sort === 'mean' && board.columns.length > 2 && 'The columns after the mean have means too.',
    (measured.length > 0 || entries.some(({ rankRange }) => rankRange)) &&
      'A range is the best and worst rank that the luck of test set and seeds allows.',
    resolution?.detectableGap &&
      `Gaps between leaders below about ${gap(resolution.detectableGap, board.precision)} cannot be told from luck.`,
    !resolution?.saturated &&
      resolution?.topUnresolved &&
      'The first and fifth teams cannot be told apart.',
    !resolution?.saturated &&
      resolution?.nearCeiling &&
      'The leader’s interval reaches the ceiling.',
    measured.some((entry) => !entry.score.seedVarianceIncluded) &&
      'The interval of an entry with one run leaves out the variance between seeds.',
    entries.some((entry) => Object.values(entry.tasks).some((task) => task.selfReported)) &&
      'Language-modelling scores are self-reported.',
    'Tick two entries to compare them, or more for a paper’s table. This page updates by itself.',
  ];
  return <p className="legend">{sentences.filter(Boolean).join(' ')}</p>;
}
