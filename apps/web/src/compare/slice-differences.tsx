import type { Schemas } from '@holdout/client';
import { useState, type ReactNode } from 'react';
import { count, counted, digitsOf } from '../ui/format.js';
import { Forest, type TestRow } from './forest.js';

/** So many slices are listed at first, or all significant ones if they are more. */
const AT_FIRST = 10;

interface Props {
  comparison: Schemas['Comparison'];
  directionOf: (task: string) => TestRow['direction'];
}

export function SliceDifferences({ comparison, directionOf }: Props): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const { sliceGaps: gaps, tasks } = comparison;
  if (!gaps) return null;
  const significant = gaps.filter((gap) => gap.significant).length;
  const first = gaps.slice(0, Math.max(AT_FIRST, significant));
  const rows = (showsAll ? gaps : first).map(({ task, column, value, ...test }) => ({
    ...test,
    name: value,
    aside: Object.keys(tasks).length > 1 ? `${task}, ${column}` : column,
    direction: directionOf(task),
    digits: digitsOf(comparison.precision, task),
  }));
  return (
    <section>
      <h2>Where they differ</h2>
      <p className="muted">
        They can be told apart on {count(significant)} of {counted(gaps.length, 'slice')}.
        Significant gaps come first, then the largest. The p-values are corrected across all slices
        by Holm’s method, and the intervals are not.
      </p>
      <Forest label="Differences by slice" title="Slice" rows={rows} />
      {first.length < gaps.length && (
        <button onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer slices' : `Show all ${counted(gaps.length, 'slice')}`}
        </button>
      )}
    </section>
  );
}
