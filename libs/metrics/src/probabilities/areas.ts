/** ROC AUC and average precision, of the positive label or of each label against the rest. */
import { sum } from '../classification/class-counts.js';
import { positiveClass } from '../classification/precision-recall.js';
import { defineMetric, type MetricDefinition } from '../define.js';
import type { Blocks, Tally } from '../metric.js';
import { spreadOfRareClasses } from '../rare-classes.js';
import { checkBlocks, checkWeights } from '../rows.js';
import { type Curve, PRECISION_RECALL, ROC, type Slots, slotsOfRows } from './curves.js';
import { fromProbabilities } from './rows.js';

type Average = 'macro' | 'weighted' | 'binary';

/** Beyond so many scores (rows times labels), a resample is taken to first order, which makes it a sum. */
const MOST_RECOUNTED = 10_000;
/** With fewer rows on either side, the interval of one label's area holds 85 to 90% of the time. */
const FEWEST_OF_A_SIDE = 20;

export const rocAuc = define('roc-auc', ROC);
export const averagePrecision = define('average-precision', PRECISION_RECALL);

function define(id: string, curve: Curve): MetricDefinition<'probabilities'> {
  return defineMetric(
    {
      id,
      version: 1,
      takes: 'probabilities',
      direction: 'higher',
      range: [0, 1],
      scale: 100,
      undefinedWhen: 'a label has no gold row',
    },
    (options) => {
      const average = options.choice('average', ['macro', 'weighted', 'binary']);
      const positive = average === 'binary' ? options.label('positive', '1') : null;
      return (gold) => {
        const labels =
          positive === null ? [...gold.labels.keys()] : positiveClass(positive, gold.labels, id);
        return fromProbabilities(gold, (of, blocks) => {
          const tally = (size: number, rows?: Int32Array, dealt?: Blocks): Tally => {
            checkBlocks(dealt, size);
            const columns = labels.map((label) => {
              const [scores, isOwn] = [new Float64Array(size), new Uint8Array(size)];
              for (let at = 0; at < size; at++) {
                const row = rows ? rows[at] : at;
                scores[at] = of(row, label);
                isOwn[at] = Number(gold.of[row] === label);
              }
              return { isOwn, ...slotsOfRows(scores, isOwn) };
            });
            return tallyAreas(curve, average, columns, dealt ?? oneBlock(size));
          };
          return {
            ...tally(gold.of.length, undefined, blocks),
            part: (rows, dealt) => tally(rows.length, rows, dealt),
          };
        });
      };
    },
  );
}

const oneBlock = (rows: number): Blocks => ({ count: 1, of: new Int32Array(rows) });

/** One label's rows: whether each has it, and each one's slot among `count`. */
interface Column {
  isOwn: Uint8Array;
  of: Int32Array;
  count: number;
}

interface Measured {
  area: number | null;
  support: number;
}

function tallyAreas(curve: Curve, average: Average, columns: Column[], blocks: Blocks): Tally {
  const once = new Uint8Array(blocks.count).fill(1);
  const slots = columns.map(emptySlots);
  const measure = (weights: ArrayLike<number>): Measured[] =>
    columns.map((column, at) => {
      fillSlots(slots[at], column, blocks.of, weights);
      return { area: curve.area(slots[at]), support: slots[at].positives };
    });
  const isEmpty = (): boolean => slots[0].positives + slots[0].negatives === 0;
  const weightOf = ({ support }: Measured): number => (average === 'weighted' ? support : 1);
  const combine = (labels: Measured[]): number | null =>
    isEmpty() || labels.some((label) => label.area === null && weightOf(label) > 0)
      ? null
      : sum(labels.map((label) => weightOf(label) * (label.area ?? 0))) / sum(labels.map(weightOf));

  const whole = measure(once);
  const total = combine(whole);
  const value = (weights?: ArrayLike<number>): number | null => {
    checkWeights(weights, blocks);
    return weights ? combine(measure(weights)) : total;
  };
  if (total === null) return { value, withoutEach: () => Array.from(once, () => null) };
  const supports = whole.map(({ support }) => support);
  const { positives, negatives } = slots[0];
  const doubts = {
    rareSpread: average === 'macro' ? spreadOfRareClasses(supports) : 0,
    restsOnFew: columns.length <= 2 && Math.min(positives, negatives) < FEWEST_OF_A_SIDE,
  };

  if ((positives + negatives) * columns.length > MOST_RECOUNTED) {
    const moves = new Float64Array(blocks.count);
    const allWeight = sum(whole.map(weightOf));
    whole.forEach(({ area, support }, at) => {
      if (area === null || support === 0) return;
      const share = weightOf(whole[at]) / allWeight;
      const ofSupport = average === 'weighted' ? (area - total) / allWeight : 0;
      const { own, others } = curve.slopes(slots[at], area);
      const { isOwn, of } = columns[at];
      for (let row = 0; row < of.length; row++) {
        if (blocks.of[row] < 0) continue;
        moves[blocks.of[row]] += isOwn[row]
          ? share * own[of[row]] + ofSupport
          : share * others[of[row]];
      }
    });
    return { value, ...doubts, ...toFirstOrder(total, moves) };
  }

  // A resample that lacks a label says nothing of it, so the label keeps its area.
  const approximate = (weights: ArrayLike<number>): number | null =>
    combine(
      measure(weights).map(({ area, support }, at) => ({
        area: area === null || support === 0 ? whole[at].area : area,
        support,
      })),
    );
  const withoutEach = (): (number | null)[] =>
    Array.from(once, (_, block) => approximate(once.with(block, 0)));
  return { value, ...doubts, approximate, withoutEach };
}

/** `moves` has how far one more copy of each block moves the value. For ROC AUC that gives DeLong's variance. */
function toFirstOrder(
  value: number,
  moves: Float64Array,
): Pick<Tally, 'approximate' | 'withoutEach'> {
  // Without a block, each of the others counts for a little more.
  const stretch = moves.length / Math.max(1, moves.length - 1);
  return {
    approximate(weights) {
      let moved = value;
      for (let at = 0; at < moves.length; at++) moved += (weights[at] - 1) * moves[at];
      return moved;
    },
    withoutEach: () => Array.from(moves, (move) => value - stretch * move),
  };
}

const emptySlots = ({ count }: Column): Slots => ({
  own: new Float64Array(count),
  others: new Float64Array(count),
  positives: 0,
  negatives: 0,
});

function fillSlots(
  slots: Slots,
  { isOwn, of }: Column,
  blockOf: Int32Array,
  weights: ArrayLike<number>,
): void {
  const [own, others] = [slots.own.fill(0), slots.others.fill(0)];
  for (let row = 0; row < of.length; row++) {
    if (blockOf[row] >= 0) (isOwn[row] ? own : others)[of[row]] += weights[blockOf[row]];
  }
  slots.positives = sum(own);
  slots.negatives = sum(others);
}
