import type { Example } from '@holdout/formats';
import { kolmogorovTail } from './tails.js';

export const numberOf = (label: string | undefined): number =>
  label?.trim() ? Number(label) : NaN;

/** The labels that are numbers, in order. */
export const numbersOf = (examples: Example[]): Float64Array =>
  Float64Array.from(examples.map(({ label }) => numberOf(label)).filter(Number.isFinite)).sort();

/** The two-sample Kolmogorov-Smirnov test. The other sample is only counted, not kept. */
export class NumberShift {
  /**
   * For each test value, the other sample's values between it and the previous one, and those equal
   * to it.
   */
  private readonly below: Float64Array;
  private readonly equal: Float64Array;
  private total = 0;

  constructor(private readonly sorted: Float64Array) {
    this.below = new Float64Array(sorted.length + 1);
    this.equal = new Float64Array(sorted.length + 1);
  }

  add(label: string | undefined): void {
    const value = numberOf(label);
    if (!Number.isFinite(value)) return;
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.sorted[middle] < value) low = middle + 1;
      else high = middle;
    }
    (this.sorted[low] === value ? this.equal : this.below)[low]++;
    this.total++;
  }

  test(): { distance: number; p: number } | undefined {
    const { sorted, total } = this;
    const size = sorted.length;
    if (size === 0 || total === 0) return undefined;
    let [distance, passed, at] = [0, 0, 0];
    while (at < size) {
      const first = at;
      passed += this.below[first];
      distance = Math.max(distance, Math.abs(passed / total - at / size));
      passed += this.equal[first];
      while (sorted[at] === sorted[first]) at++;
      distance = Math.max(distance, Math.abs(passed / total - at / size));
    }
    return { distance, p: kolmogorovTail(distance * Math.sqrt((size * total) / (size + total))) };
  }
}
