/** With `averageOver`, each metric of a task is the plain mean of its values on one column's slices. */
import {
  type Blocks,
  mean,
  meanOfParts,
  type RowTally,
  type SharedBlocks,
  type Tally,
} from '@holdout/metrics';
import type { Finding, Measured, MeasuredMetric, MetricFacts, Part } from '../model/index.js';

/** A slice of that column, in the blocks of the task's own plans. */
export interface AveragedSlice extends Pick<Part, 'rows' | 'words'> {
  blocks: SharedBlocks;
  groups: SharedBlocks;
}

/** One run's mean over the slices, and whether the metric is undefined in any of them. */
export function averageTally(
  whole: RowTally,
  slices: AveragedSlice[],
  { count }: Blocks,
  { direction }: MetricFacts,
): { tally: Tally; hasUndefined: boolean } {
  const parts = slices.map(({ rows, blocks }) => ({ tally: whole.part(rows, blocks), blocks }));
  return {
    tally: meanOfParts(parts, count, direction === 'higher' ? 0 : Infinity),
    hasUndefined: parts.some(({ tally }) => tally.value() === null),
  };
}

/** The same for a type that measures its own metrics. An `InputError` rejects the runs. */
export async function averageMeasured(
  measured: Measured,
  slices: AveragedSlice[],
  whole: Record<'blocks' | 'groups', Blocks>,
): Promise<Measured> {
  const parts = [];
  for (const slice of slices) parts.push(await measured.part({ ...slice, required: true }));
  for (const [at, part] of parts.entries()) parts[at] = (await part.withIntervals?.()) ?? part;
  const findings: Finding[] = parts.flatMap((part) => part.findings).slice(0, 1);
  const ofSlices = parts.map(({ metrics = [] }) => metrics);

  const metrics = measured.metrics.map(({ values: runs }, metric): MeasuredMetric => {
    const own = ofSlices.map((all) => all[metric]);
    const by = (kind: 'blocks' | 'groups', list: 'byBlocks' | 'byGroups'): Tally[] | undefined => {
      // A slice within one block is left out whole, so its value is all that is needed.
      if (own.some((one, at) => !one[list] && slices[at][kind].count > 1)) return undefined;
      return runs.map((_, run) => {
        const tallied = own.map((one, at) => ({
          tally: one[list]?.[run] ?? { value: () => one.values[run] },
          blocks: slices[at][kind],
        }));
        return meanOfParts(tallied, whole[kind].count, 0);
      });
    };
    return {
      values: runs.map((_, run) => mean(own.map(({ values }) => values[run]))),
      byBlocks: by('blocks', 'byBlocks'),
      byGroups: by('groups', 'byGroups'),
    };
  });
  return { ...measured, metrics, findings: [...measured.findings, ...findings] };
}
