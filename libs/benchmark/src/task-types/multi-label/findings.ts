import { counted, quoteSome } from '@holdout/formats';
import { type ClassScores, type LabelSet, perLabelScores } from '@holdout/metrics';
import {
  constantPredictions,
  type Finding,
  firstFindings,
  percent,
  type ScoredTask,
  scoredRows,
  typicalRun,
} from '../../model/index.js';
import { chanceFindings } from '../../readers/chance.js';
import { aligned, type Joined } from '../../readers/tables/join.js';
import type { RowGold } from '../../readers/tables/read-gold.js';

type Run = Joined<ArrayLike<LabelSet>>;

/** Fewer rows say too little of a system, and a count of them would reveal single labels. */
const LEAST_SUPPORT = 10;
/** The share of the gold's rows with several labels from which one label a row is surely a fault. */
const MANY_WITH_SEVERAL = 0.1;
/** A label's predictions must fit another's gold this much better than their own, in F1. */
const CLEARLY_BETTER = 0.3;
const MOST_COMPARED = 100;

export function setFindings(scored: ScoredTask<Run>, gold: RowGold<LabelSet>): Finding[] {
  const { labels = [] } = scored.task;
  const rows = scoredRows(scored);
  const values = aligned(gold, typicalRun(scored));
  const actual = rows.map((row) => gold.values[row]);
  const predicted = rows.map((row) => values[row]);
  const scores = perLabelScores({ labels, of: actual }, predicted);
  return firstFindings(
    () => constantPredictions(scored, (run) => Array.from(run.values, String)),
    () => swappedLabels(scores, actual, predicted),
    () =>
      chanceFindings(scored, {
        takes: 'label-sets',
        labels: gold.values,
        fileRows: gold.fileRows,
        valuesOf: (run) => aligned(gold, run),
        asGold: (of) => ({ labels, of }),
        advice:
          'Check too that each column has the right name, and that 1 means that a label applies.',
      }),
    () => [...oneLabelEach(actual, predicted), ...neverPredicted(scores, predicted)],
  );
}

/** Finds labels whose predictions are far more like the gold of another, as when columns are misnamed. */
function swappedLabels(
  scores: ClassScores[],
  actual: LabelSet[],
  predicted: LabelSet[],
): Finding[] {
  if (scores.length > MOST_COMPARED) return [];
  const together = scores.map(() => new Int32Array(scores.length));
  const counts = new Int32Array(scores.length);
  predicted.forEach((set, row) => {
    for (const own of set) {
      counts[own]++;
      for (const other of actual[row]) together[own][other]++;
    }
  });
  const fit = (own: number, other: number): number =>
    (2 * together[own][other]) / (counts[own] + scores[other].support);
  const byChance = (own: number, other: number): number =>
    (2 * counts[own] * scores[other].support) /
    (counts[own] + scores[other].support) /
    actual.length;
  // The other label's own predictions must fit it worse too, or the two merely go together.
  const misplaced = scores.filter(
    ({ f1 }, own) =>
      counts[own] >= LEAST_SUPPORT &&
      scores.some(
        (other, at) => fit(own, at) > Math.max(f1, other.f1, byChance(own, at)) + CLEARLY_BETTER,
      ),
  );
  if (misplaced.length < 2) return [];
  const message =
    `The predictions for ${quoteSome(misplaced.map(({ label }) => label))} fit the gold of other ` +
    'labels far better than their own. Check the names and the order of the columns.';
  return [{ code: 'labels-swapped', message }];
}

function oneLabelEach(actual: LabelSet[], predicted: LabelSet[]): Finding[] {
  const several = actual.filter(({ length }) => length > 1).length;
  const isCommon = several >= Math.max(LEAST_SUPPORT, MANY_WITH_SEVERAL * actual.length);
  if (!isCommon || predicted.some(({ length }) => length !== 1)) return [];
  const message =
    `Every row has exactly one predicted label, but about ${percent(several / actual.length, 0)} of the ` +
    "gold's have several. Apply a threshold to each label, in place of taking the highest.";
  return [{ code: 'one-label-each', message }];
}

function neverPredicted(scores: ClassScores[], predicted: LabelSet[]): Finding[] {
  const used = new Set(predicted.flat());
  const missed = scores.filter(({ support }, at) => support >= LEAST_SUPPORT && !used.has(at));
  if (missed.length === 0) return [];
  const message =
    `No row is given ${quoteSome(missed.map(({ label }) => label))}, though the gold has each at least ` +
    `${counted(LEAST_SUPPORT, 'time')}. Check the thresholds, and how outputs are mapped to labels.`;
  return [{ code: 'label-never-predicted', message }];
}
