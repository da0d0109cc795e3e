import type { ReactNode } from 'react';
import { phaseOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { ReleaseNotes } from '../board/board-notes.js';
import { OtherScores } from '../board/other-scores.js';
import { useBoard } from '../board/use-board.js';
import { Empty } from '../ui/loaded.js';

/** Asks for entries, or says why a sealed board offers none. */
export function NoneChosen({ children }: { children: ReactNode }): ReactNode {
  const benchmark = useBenchmark();
  const { data: board } = useBoard({ limit: 1 });
  if (!board?.sealed) return <Empty>{children}</Empty>;
  return (
    <>
      <ReleaseNotes {...board} of={phaseOf(benchmark, board.phase)} />
      <OtherScores />
    </>
  );
}
