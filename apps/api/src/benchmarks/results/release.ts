import {
  trackIn,
  type Phase,
  type Resolution,
  type Scores,
  type SliceScore,
  type TestSetVersion,
} from '@holdout/backend';
import {
  compareScores,
  markUnreliableTests,
  precisionOf,
  recordBy,
  type Comparison,
  type Result,
  type ResampledScore,
  type Statistic,
} from '@holdout/benchmark';
import type { Problem } from '@holdout/formats';
import { viewOf, type View } from '@holdout/rules';
import type { ScoreQuery, ReleasedResult } from './results.schemas.js';

// The rules decide which scores a reader gets, as a `View`. What depends on the labels then leaves
// the server through a `release` function with that view.

type Version = Pick<TestSetVersion, 'withheld' | 'tasks'>;

/** `query.sealed` must have passed `authoriseSealedRead`. */
export const viewFor = (
  phase: Phase,
  version: Version,
  isRevealed: boolean,
  { basis, sealed }: ScoreQuery,
  isOrganiser = false,
): View => viewOf(phase, version, isRevealed, { basis, unsealed: sealed === 'true', isOrganiser });

export const boardView = (
  phase: Phase,
  version: Version,
  query: ScoreQuery = {},
  isOrganiser = false,
): View => viewFor(phase, version, phase.reveals > 0, query, isOrganiser);

/** Those of the stored slices that the reader may know of. Every use of a slice starts here. */
export const releaseSlices = <Row extends Pick<SliceScore, 'slice'>>(
  view: View,
  rows: Row[],
): Row[] => rows.filter(({ slice }) => view.showsSlice(slice.examples));

type ScoredSlice = Pick<SliceScore, 'slice' | 'score'>;

function withBreakdowns(tasks: Result['tasks'], breakdowns: Scores['breakdowns']): Result['tasks'] {
  const explained = Object.entries(breakdowns).map(
    ([name, breakdown]) => [name, { ...tasks[name], breakdown }] as const,
  );
  return { ...tasks, ...Object.fromEntries(explained) };
}

/** A task without a slice to show has no `slices`, so that nothing tells of a hidden one. */
function withSlices(tasks: Result['tasks'], rows: ScoredSlice[]): Result['tasks'] {
  const slices = rows.map(({ slice, score }) => ({ ...slice, score }));
  const sliced = recordBy(slices, 'task', (ofTask) => ({
    ...tasks[ofTask[0].task],
    slices: recordBy(ofTask, 'column', (ofColumn) =>
      recordBy(ofColumn, 'value', ([{ score, examples }]) => ({ score, examples })),
    ),
  }));
  return { ...tasks, ...sliced };
}

/** The digits of a track's scores. They are not read from stored results, since older ones have none. */
export function precisionFor(
  view: View,
  testSet: TestSetVersion,
  track: string,
): Result['precision'] {
  const names = trackIn(testSet, track)?.tasks ?? [];
  return precisionOf(
    testSet.tasks.filter(({ name }) => names.includes(name)),
    view.rounding,
  );
}

export function releaseScores(
  view: View,
  { version, precision }: Pick<ReleasedResult, 'version' | 'precision'>,
  scores: (Pick<Scores, 'result' | 'findings'> & Partial<Pick<Scores, 'breakdowns'>>) | undefined,
  slices: ScoredSlice[] = [],
): { result: ReleasedResult | null; findings: Problem[] } {
  if (!scores || view.isSealed) return { result: null, findings: [] };
  if (view.isDetailed) {
    const explained = withBreakdowns(scores.result.tasks, scores.breakdowns ?? {});
    const tasks = withSlices(explained, releaseSlices(view, slices));
    return { result: { version, ...scores.result, precision, tasks }, findings: scores.findings };
  }

  // Built up key by key, so that a new kind of figure is withheld until someone lists it here.
  const figures = <Value>(value: Value): Value =>
    (Array.isArray(value)
      ? value.map(figures)
      : typeof value === 'number'
        ? view.round(value)
        : value) as Value;
  const summary = <Of extends Pick<Result['tasks'][string]['metrics'][string], Kept>>(
    of: Of,
  ): Pick<Of, Kept> => ({
    median: figures(of.median),
    mean: figures(of.mean),
    interval: figures(of.interval),
    meanInterval: figures(of.meanInterval),
    seedVarianceIncluded: of.seedVarianceIncluded,
    // A fixed sentence about an interval that is shown anyway.
    intervalUnreliable: of.intervalUnreliable,
  });
  const { basis, ownUnits, score, tasks } = scores.result;
  const result = {
    version,
    basis,
    ...(ownUnits && { ownUnits }),
    precision,
    score: summary(score),
    tasks: mapValues(tasks, (task) => ({
      score: summary(task.score),
      metrics: mapValues(task.metrics, (metric) => ({
        ...summary(metric),
        signature: metric.signature,
      })),
      selfReported: task.selfReported,
    })),
  };
  return { result, findings: [] };
}

type Kept =
  'median' | 'mean' | 'interval' | 'meanInterval' | 'seedVarianceIncluded' | 'intervalUnreliable';

export type Point = Pick<Result['score'], 'median' | 'interval' | 'intervalUnreliable'>;

/** The suite's median with its interval, for a chart. */
export function releasePoint(
  view: View,
  { median, interval: [low, high], intervalUnreliable }: Point,
): Point | null {
  if (view.isSealed) return null;
  return {
    median: view.round(median),
    interval: [view.round(low), view.round(high)],
    intervalUnreliable,
  };
}

export function releaseResolution(view: View, resolution: Resolution | null): Resolution | null {
  if (!resolution || view.isSealed) return null;
  const gap = resolution.detectableGap;
  return { ...resolution, detectableGap: gap === null ? null : view.round(gap) };
}

/** An entry's resampled scores: those of the suite and the tasks, and those of the slices. */
export interface Resampled {
  result: Result;
  whole: ResampledScore[];
  slices: (Pick<SliceScore, 'slice'> & { resampled: ResampledScore })[];
}

/**
 * Tests the scores as they are shown, so that the difference tells no more than they do.
 * Hidden slices are not tested, or Holm's correction of the others would tell of them.
 */
export function releaseComparison(
  view: View,
  a: Resampled,
  b: Resampled,
  statistic: Statistic,
): Comparison | null {
  if (view.isSealed) return null;
  const asShown = ({ whole, slices }: Resampled): ResampledScore[] =>
    [...whole, ...releaseSlices(view, slices).map(({ resampled }) => resampled)].map((spread) => ({
      ...spread,
      [statistic]: view.round(spread[statistic]),
    }));
  const rounded = <Test extends Omit<Comparison, 'tasks'>>(test: Test): Test => ({
    ...test,
    difference: view.round(test.difference),
    interval: test.interval.map(view.round),
    p: view.rounding ? Number(test.p.toPrecision(2)) : test.p,
  });
  const tests = compareScores(asShown(a), asShown(b), statistic);
  const comparison = markUnreliableTests(tests, [a.result, b.result]);
  const { tasks, slices } = comparison;
  return {
    ...rounded(comparison),
    tasks: mapValues(tasks, rounded),
    ...(slices && {
      slices: mapValues(slices, (task) => mapValues(task, (column) => mapValues(column, rounded))),
    }),
  };
}

export const mapValues = <From, To>(
  record: Record<string, From>,
  change: (value: From) => To,
): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
