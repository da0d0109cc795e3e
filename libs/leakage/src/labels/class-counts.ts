import { chiSquaredTail } from './tails.js';

/** Chi-squared is unreliable for cells that expect fewer rows, so such classes are pooled. */
const FEWEST_EXPECTED = 5;

/** The rows of each class in one split. */
export class ClassCounts {
  readonly counts = new Map<string, number>();
  total = 0;

  add(label: string | undefined): void {
    if (label === undefined) return;
    this.counts.set(label, this.of(label) + 1);
    this.total++;
  }

  of(label: string): number {
    return this.counts.get(label) ?? 0;
  }

  shares(): Record<string, number> | null {
    if (this.total === 0) return null;
    return Object.fromEntries([...this.counts].map(([label, rows]) => [label, rows / this.total]));
  }
}

/** The total variation distance, and the chi-squared test of homogeneity. */
export function classShift(
  a: ClassCounts,
  b: ClassCounts,
): { distance: number; p: number } | undefined {
  if (a.total === 0 || b.total === 0) return undefined;
  const smaller = Math.min(a.total, b.total) / (a.total + b.total);
  const pooled = [0, 0];
  const cells = [pooled];
  let distance = 0;
  for (const label of new Set([...a.counts.keys(), ...b.counts.keys()])) {
    const [inA, inB] = [a.of(label), b.of(label)];
    distance += Math.abs(inA / a.total - inB / b.total) / 2;
    if ((inA + inB) * smaller >= FEWEST_EXPECTED) {
      cells.push([inA, inB]);
    } else {
      pooled[0] += inA;
      pooled[1] += inB;
    }
  }
  const filled = cells.filter(([inA, inB]) => inA + inB > 0);
  const statistic = filled.reduce(
    (sum, [inA, inB]) =>
      sum + (inA * b.total - inB * a.total) ** 2 / (a.total * b.total * (inA + inB)),
    0,
  );
  return { distance: Math.min(1, distance), p: chiSquaredTail(statistic, filled.length - 1) };
}
