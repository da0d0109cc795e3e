import {
  BASES,
  partOf,
  shown,
  type BoardKind,
  type Part,
  type Phase,
  type Resolution,
  type Scores,
} from '@holdout/backend';
import {
  compareSpreads,
  type Comparison,
  type Result,
  type Spread,
  type Statistic,
} from '@holdout/benchmark';
import type { Problem } from '@holdout/formats';
import type { Look, ReleasedResult } from './results.schemas.js';

// The feedback policy. `viewOf` decides which scores a reader gets, and whatever depends on the
// labels leaves the server through a `release` function with that view.

export interface View {
  kind: BoardKind;
  part: Part;
  basis: Result['basis'];
  /** Nothing may be shown yet. */
  isSealed: boolean;
  /** With per-seed scores, breakdowns and findings. */
  isWhole: boolean;
  round: (score: number) => number;
}

/** `look.sealed` must have passed `permitLook`. */
export function viewOf({ feedback }: Phase, isRevealed: boolean, look: Look): View {
  const bases = BASES[feedback];
  const wantsOpen = look.basis === undefined ? !isRevealed : look.basis === bases.open;
  let kind: BoardKind = !bases.sealed || (bases.open && wantsOpen) ? 'open' : 'revealed';
  if (bases.sealed && look.sealed === 'true') kind = 'sealed';
  const part = partOf(kind);
  return {
    kind,
    part,
    basis: bases[part] as Result['basis'],
    isSealed: kind === 'revealed' && !isRevealed,
    isWhole: feedback === 'full' || kind === 'sealed',
    round: (score) => shown(feedback, part, score),
  };
}

export const boardView = (phase: Phase, look: Look): View => viewOf(phase, phase.reveals > 0, look);

export function releaseScores(
  view: View,
  version: number,
  scores: Pick<Scores, 'result' | 'findings'> | undefined,
): { result: ReleasedResult | null; findings: Problem[] } {
  if (!scores || view.isSealed) return { result: null, findings: [] };
  if (view.isWhole) return { result: { version, ...scores.result }, findings: scores.findings };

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
  });
  const { basis, score, tasks } = scores.result;
  const result = {
    version,
    basis,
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

type Kept = 'median' | 'mean' | 'interval' | 'meanInterval' | 'seedVarianceIncluded';

export type Point = Pick<Result['score'], 'median' | 'interval'>;

/** The suite's median with its interval, for a chart. */
export function releasePoint(view: View, { median, interval: [low, high] }: Point): Point | null {
  if (view.isSealed) return null;
  return { median: view.round(median), interval: [view.round(low), view.round(high)] };
}

export function releaseResolution(view: View, resolution: Resolution | null): Resolution | null {
  if (!resolution || view.isSealed) return null;
  const gap = resolution.detectableGap;
  return { ...resolution, detectableGap: gap === null ? null : view.round(gap) };
}

/** Tests the scores as they are shown, so that the difference tells no more than they do. */
export function releaseComparison(
  view: View,
  a: Spread[],
  b: Spread[],
  statistic: Statistic,
): Comparison | null {
  if (view.isSealed) return null;
  const asShown = (spreads: Spread[]): Spread[] =>
    spreads.map((spread) => ({ ...spread, [statistic]: view.round(spread[statistic]) }));
  const rounded = <Test extends Omit<Comparison, 'tasks'>>(test: Test): Test => ({
    ...test,
    difference: view.round(test.difference),
    interval: test.interval.map(view.round),
    p: view.basis === 'public' ? Number(test.p.toPrecision(2)) : test.p,
  });
  const comparison = compareSpreads(asShown(a), asShown(b), statistic);
  return { ...rounded(comparison), tasks: mapValues(comparison.tasks, rounded) };
}

export const mapValues = <From, To>(
  record: Record<string, From>,
  change: (value: From) => To,
): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
