import { MetricError } from '../metric.js';

export const CORRELATION = {
  takes: 'numbers',
  direction: 'higher',
  range: [-1, 1],
  scale: 100,
} as const;

export function checkFinite(what: string, values: ArrayLike<number>): void {
  for (let row = 0; row < values.length; row++) {
    if (!Number.isFinite(values[row])) {
      throw new MetricError(`The ${what} of row ${row} must be a finite number.`);
    }
  }
}

export const valuesAt = (values: ArrayLike<number>, rows: Int32Array): Float64Array =>
  new Float64Array(rows).map((row) => values[row]);

/** The correlation from sums of products of deviations, clamped since rounding could carry it past ±1. */
export const correlation = (xy: number, xx: number, yy: number): number =>
  Math.max(-1, Math.min(1, xy / Math.sqrt(xx * yy)));
