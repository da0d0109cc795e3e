import { performance } from 'node:perf_hooks';

/** One row of the report: our figure beside another, with what their ratio should reach. */
export interface Figure {
  work: string;
  beside: string;
  ours: number;
  theirs: number;
  unit: 's' | 'ms' | 'requests/s' | 'MB';
  /** `faster` is theirs over ours, and `atLeast` and `atMost` are ours over theirs. */
  goal: { faster: number } | { atLeast: number } | { atMost: number };
}

/** Measures in a folder of its own, and throws if its results differ from the peer's. */
export type Comparison = (folder: string) => Promise<Figure[]>;

export const CLI = process.env.HOLDOUT_TEST_CLI ?? 'dist/cli.js';

export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

export async function secondsOf(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** Processor time, of all threads, which other programs on the machine disturb less. */
export function cpuSecondsOf(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/**
 * The median of each measurement. They take turns, so that a slow spell of the machine falls on all,
 * and a first round warms each up and is not counted.
 */
export async function inTurn(
  rounds: number,
  ...measurements: (() => number | Promise<number>)[]
): Promise<number[]> {
  const taken = measurements.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [at, measure] of measurements.entries()) taken[at].push(await measure());
  }
  return taken.map((values) => quantile(values.slice(1), 0.5));
}

export function checkAgreement(what: string, ours: number, theirs: number): void {
  if (Math.abs(ours - theirs) <= 1e-9 * Math.max(1, Math.abs(theirs))) return;
  throw new Error(`${what}: Holdout gives ${ours}, and its peer ${theirs}.`);
}
