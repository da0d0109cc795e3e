/** The metrics of multi-label classification, as scikit-learn computes them on a 0/1 matrix. */
import { positionOf } from '../classification/precision-recall.js';
import { tallyCounts } from '../counted.js';
import { defineMetric, type MetricDefinition } from '../define.js';
import type { Metric } from '../metric.js';
import type { Options } from '../options.js';
import { spreadOfRareClasses } from '../rare-classes.js';
import type { SummedStatistics } from '../summed.js';
import { type ComparedSets, countByLabel, setComparer } from './compare-sets.js';

const TRAITS = {
  version: 1,
  takes: 'label-sets',
  direction: 'higher',
  range: [0, 1],
  scale: 100,
} as const;

/** Precision, recall, F1 and Jaccard's index are each `correct` over a denominator. */
type Denominator = (correct: number, actual: number, predicted: number) => number;
/** A score from the counts of one label, of one row, or of all together. */
type Ratio = Denominator;
type Average = 'micro' | 'macro' | 'weighted' | 'samples';

const PRECISION: Denominator = (_correct, _actual, predicted) => predicted;
const RECALL: Denominator = (_correct, actual) => actual;
const F1: Denominator = (_correct, actual, predicted) => (actual + predicted) / 2;
const UNION: Denominator = (correct, actual, predicted) => actual + predicted - correct;

interface SetStatistics extends Omit<SummedStatistics, 'rows' | 'add'> {
  add: (sets: ComparedSets, sums: Float64Array, at: number) => void;
}

export const LABEL_SET_METRICS = [
  averaged('micro-f1', F1, 'micro'),
  averaged('macro-f1', F1, 'macro'),
  averaged('weighted-f1', F1, 'weighted'),
  averaged('samples-f1', F1, 'samples'),
  averaged('jaccard', UNION),
  defineMetric({ id: 'subset-accuracy', ...TRAITS, proportion: true }, (options) =>
    overLabels('subset-accuracy', options, () =>
      meanOfRows((correct, actual, predicted) => Number(actual + predicted === 2 * correct)),
    ),
  ),
  defineMetric({ id: 'hamming-loss', ...TRAITS, direction: 'lower' }, (options) =>
    overLabels('hamming-loss', options, ({ length }) =>
      meanOfRows((correct, actual, predicted) => (actual + predicted - 2 * correct) / length),
    ),
  ),
  averaged('precision', PRECISION),
  averaged('recall', RECALL),
];

/** An id that fixes no average has it as an option. */
function averaged(
  id: string,
  denominator: Denominator,
  fixed?: Average,
): MetricDefinition<'label-sets'> {
  return defineMetric({ id, ...TRAITS }, (options) => {
    // Classes have metrics of the same ids, whose signatures must differ from these.
    if (id !== 'samples-f1' && id !== 'jaccard') options.choice('multiLabel', [true]);
    const usual = id === 'jaccard' ? 'samples' : 'micro';
    const averages = new Set<Average>([usual, 'micro', 'macro', 'weighted', 'samples']);
    const average = fixed ?? options.choice('average', [...averages]);
    const zeroDivision = options.choice('zeroDivision', [0, 1]);
    const ratio: Ratio = (correct, actual, predicted) => {
      const total = denominator(correct, actual, predicted);
      return total === 0 ? zeroDivision : correct / total;
    };
    return overLabels(id, options, (scored, count) => {
      if (average === 'samples') return meanOfRows(ratio);
      return average === 'micro' ? pooled(ratio) : meanOfLabels(ratio, average, scored, count);
    });
  });
}

/** Prepares a metric on the labels that its option `labels` names, or else on all `count` of them. */
function overLabels(
  id: string,
  options: Options,
  statisticsOf: (scored: number[], count: number) => SetStatistics,
): Metric<'label-sets'>['prepare'] {
  const chosen = options.labels('labels');
  return (gold) => {
    const { labels } = gold;
    const scored = chosen?.map((one) => positionOf(one, labels, id, 'labels')) ?? [
      ...labels.keys(),
    ];
    const compare = setComparer(gold, scored);
    const { add, ...statistics } = statisticsOf(scored, labels.length);
    return {
      tally(predictions, blocks) {
        const rows = compare(predictions);
        return tallyCounts(
          { ...statistics, rows: rows.length, add: (row, sums, at) => add(rows[row], sums, at) },
          blocks,
        );
      },
    };
  };
}

function meanOfRows(ratio: Ratio): SetStatistics {
  return {
    width: 1,
    add: ([correct, actual, predicted], sums, at) =>
      (sums[at] += ratio(correct.length, actual.length, predicted.length)),
    value: ([total], rows) => total / rows,
  };
}

function pooled(ratio: Ratio): SetStatistics {
  return {
    width: 3,
    whole: true,
    add: (sets, sums, at) => sets.forEach(({ length }, kind) => (sums[at + kind] += length)),
    value: ([correct, actual, predicted]) => ratio(correct, actual, predicted),
  };
}

/** A label that never occurs counts too, unlike a class. */
function meanOfLabels(
  ratio: Ratio,
  average: 'macro' | 'weighted',
  scored: number[],
  count: number,
): SetStatistics {
  const supportsIn = (totals: Float64Array): number[] => scored.map((at) => totals[3 * at + 1]);
  // This runs for each resample over every label, so it makes no lists.
  const mean = (totals: Float64Array, bySupport: boolean): number => {
    let total = 0;
    let weights = 0;
    for (let i = 0; i < scored.length; i++) {
      const at = 3 * scored[i];
      const weight = bySupport ? totals[at + 1] : 1;
      total += weight * ratio(totals[at], totals[at + 1], totals[at + 2]);
      weights += weight;
    }
    // With no gold label at all, scikit-learn weights the labels equally.
    return bySupport && weights === 0 ? mean(totals, false) : total / weights;
  };
  return {
    width: 3 * count,
    whole: true,
    add: countByLabel,
    value: (totals) => mean(totals, average === 'weighted'),
    rareSpread: (totals) => (average === 'macro' ? spreadOfRareClasses(supportsIn(totals)) : 0),
  };
}
