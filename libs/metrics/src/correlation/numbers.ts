import { type Blocks, MetricError, type PreparedMetric, type Tally } from '../metric.js';
import { checkBlocks, checkSameLength } from '../rows.js';

/** A variance below this share of the sum of squares is rounding error: the values are constant. */
export const ROUNDING = 1e-12;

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

/** A metric that does nothing with the gold ahead of a run. A part is tallied afresh, from its own rows. */
export function fromPairs(
  tally: (gold: ArrayLike<number>, predictions: ArrayLike<number>, blocks?: Blocks) => Tally,
): (gold: ArrayLike<number>) => PreparedMetric<'numbers'> {
  return (gold) => {
    checkFinite('gold value', gold);
    return {
      tally(predictions, blocks) {
        checkSameLength(gold, predictions);
        checkFinite('prediction', predictions);
        checkBlocks(blocks, gold.length);
        return {
          ...tally(gold, predictions, blocks),
          part: (rows, dealt) => tally(valuesAt(gold, rows), valuesAt(predictions, rows), dealt),
        };
      },
    };
  };
}
