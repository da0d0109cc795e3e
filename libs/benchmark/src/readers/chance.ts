/** What any metric gives when the predictions are paired with the wrong rows. */
import { counted, formatScore } from '@holdout/formats';
import {
  createMetric,
  type DataKind,
  mean,
  seededRandom,
  seedSummary,
  traitsOf,
} from '@holdout/metrics';
import {
  evenSample,
  type Finding,
  groupBy,
  type MetricSpec,
  percent,
  precisionOf,
  type ScoredTask,
  scoredRows,
  typicalRun,
} from '../model/index.js';

/** A task's rows as its metrics take them, in the manifest's order. */
export interface PairedRows<Predictions, Label, Value> {
  labels: ArrayLike<Label>;
  /** The kind of data, if another kind has metrics of the same ids. */
  takes?: DataKind;
  /** Each row's place in the gold file, where that differs. */
  fileRows?: number[];
  valuesOf(predictions: Predictions): ArrayLike<Value>;
  /** Makes a metric's gold from some of the labels, if it is not simply their list. */
  asGold?(labels: Label[]): unknown;
  /** Makes what a metric takes from any row's value, if the value itself may not suit this label. */
  fit?(value: Value, label: Label): unknown;
  /** The metrics to shuffle by, in place of those that make up the task's score. */
  judgedBy?: MetricSpec[];
  /** What else to check, as a sentence. */
  advice?: string;
}

export const LANGUAGE_ADVICE =
  "Check too that the language is the gold's, and that the metric's tokeniser fits it.";

const FEWEST_ROWS = 10;
/** Most runs are far above chance on a few rows, which costs little to see. The others get a closer look. */
const GLANCE = { rows: 128, shuffles: 6 };
const CLOSE_LOOK = { rows: 2000, shuffles: 20, ofNumbers: 100 };
/** In standard deviations of the shuffled scores. */
const WITHIN_CHANCE = 2.5;
const BEYOND_DOUBT = 5;
/** A run that gets this share of the way from chance to the best score is not at chance, however few the rows. */
const REAL_LEAD = 0.1;
/** A shuffle may leave a few rows in place, which 20 shuffles seldom show. So few never count as a lead. */
const LUCKY = { rows: 4, share: 0.02 };
/** A smaller share of a score is rounding error. */
const ROUNDING = 1e-9;
const SHIFTS = [1, -1, 2, -2];
/** A shift is reported if it has this share of the lead over chance that the rows have as they are. */
const SHIFTED_LEAD = 1 / 3;
/** The share of one prediction that is nearly constant, and how far it must exceed that of any label. */
const MOSTLY = { share: 0.9, overGold: 0.35 };

/** Each is a distance above the mean of the shuffled scores. */
interface Leads {
  own: number;
  best: number;
  /** The standard deviation of the shuffled scores. */
  noise: number;
  /** The shift that fits best, and how much better than the opposite one. */
  shift: { by: number; lead: number };
}

/**
 * Warns if the run with the median score is nearly constant, is shifted against the gold, has a
 * negative correlation, or scores no better than when it is shuffled. It gives at most one of these.
 */
export function chanceFindings<Predictions, Label, Value>(
  scored: ScoredTask<Predictions>,
  paired: PairedRows<Predictions, Label, Value>,
): Finding[] {
  const rows = scoredRows(scored);
  if (rows.length < FEWEST_ROWS) return negativeCorrelation(scored, paired.takes);
  const values = paired.valuesOf(typicalRun(scored));
  const some = evenSample(rows, GLANCE.rows);
  const [same, sameInGold] = [values, paired.labels].map((all) =>
    commonestShare(some.map((row) => all[row])),
  );
  if (same >= Math.max(MOSTLY.share, sameInGold + MOSTLY.overGold)) {
    const message =
      `About ${percent(same, 0)} of the predictions are the same, and the gold is far more varied. ` +
      'Check that training converged, and that no default stands in for failed outputs or unknown words.';
    return [{ code: 'nearly-constant', message }];
  }

  const leadsOn = leadMeter(scored, paired, values);
  let leads = leadsOn(some, GLANCE.shuffles);
  // A few shuffles can all score alike, so take the noise to be at least what one row is worth.
  const doubt = BEYOND_DOUBT * Math.max(leads.noise, leads.best / some.length);
  if (leads.own <= doubt || leads.shift.lead > SHIFTED_LEAD * leads.own) {
    // Classes and numbers are quick to score, so they can afford a steadier measure of the noise.
    const shuffles = typeof values[0] === 'number' ? CLOSE_LOOK.ofNumbers : CLOSE_LOOK.shuffles;
    leads = leadsOn(evenSample(rows, CLOSE_LOOK.rows), shuffles);
  }
  const { own, best, noise, shift } = leads;
  if (shift.lead > Math.max(BEYOND_DOUBT * noise, SHIFTED_LEAD * own)) {
    const [where, cause] =
      shift.by > 0 ? ['above', 'an extra line, such as a header'] : ['below', 'a missing line'];
    const message =
      `Many predictions fit the gold ${counted(Math.abs(shift.by), 'row')} ${where} their own. ` +
      `Look for ${cause}, and check the number that the ids start from.`;
    return [{ code: 'rows-shifted', message }];
  }
  const negative = negativeCorrelation(scored, paired.takes);
  if (negative.length > 0) return negative;
  const lucky = Math.min(LUCKY.rows / rows.length, LUCKY.share) * best;
  const margin = Math.min(Math.max(WITHIN_CHANCE * noise, lucky), REAL_LEAD * best);
  const { median } = scored.result.score;
  const hasOwnUnits = scored.task.metrics.some(
    ({ id, averaged }) => averaged && traitsOf(id)?.scale === 1,
  );
  // Where shuffling costs nothing, as when all labels are alike, chance says nothing of the run.
  const isCostly = hasOwnUnits ? noise > ROUNDING * best : best >= REAL_LEAD;
  if (!isCostly || own > margin) return [];
  const message =
    `The score ${formatScore(median, precisionOf([scored.task]))} is at or below chance: the same predictions do about as well, or better, when they are shuffled. ` +
    `Check that they are for this test set, and that their order or ids are right. ${paired.advice ?? ''}`;
  return [{ code: 'no-better-than-chance', message: message.trim() }];
}

function commonestShare(values: unknown[]): number {
  const groups = groupBy(values, (value) => JSON.stringify(value));
  return Math.max(...groups.map(({ length }) => length)) / values.length;
}

/** A metric whose range is from -1 to 1 is a correlation. */
function negativeCorrelation({ task, result }: ScoredTask, takes?: DataKind): Finding[] {
  for (const { id, name, options, averaged } of task.metrics) {
    const value = result.metrics[name].median ?? 0;
    if (!averaged || value >= 0 || createMetric(id, options, takes).range[0] !== -1) continue;
    const message =
      `${name} is ${value.toFixed(2)}, below the 0 of chance. Check that higher means ` +
      'the same in both (a distance is not a similarity), and that the rows are in the right order.';
    return [{ code: 'negative-correlation', message }];
  }
  return [];
}

function leadMeter<Label, Value>(
  { task }: ScoredTask,
  paired: PairedRows<never, Label, Value>,
  values: ArrayLike<Value>,
): (rows: readonly number[], shuffles: number) => Leads {
  const metrics = (paired.judgedBy ?? task.metrics)
    .filter(({ averaged }) => averaged)
    .map(({ id, options }) => createMetric(id, options, paired.takes));
  const sign = metrics[0].direction === 'higher' ? 1 : -1;
  const ideal = Math.min(...metrics.map(({ range }) => sign * range[sign > 0 ? 1 : 0]));
  const neighbour = neighbours(values.length, paired.fileRows);

  return (rows, shuffles) => {
    const labels = rows.map((row) => paired.labels[row]);
    const prepared = metrics.map((metric) =>
      metric.prepare((paired.asGold?.(labels) ?? labels) as never),
    );
    const scoreWith = (sources: readonly number[]): number => {
      const predicted = sources.map(
        (row, at) => paired.fit?.(values[row], labels[at]) ?? values[row],
      );
      return sign * mean(prepared.map((metric) => metric.tally(predicted as never).value() ?? 0));
    };
    const random = seededRandom(Uint8Array.of(1));
    const chance = seedSummary(
      Array.from({ length: shuffles }, () => scoreWith(shuffled(rows, random))),
    );
    const moved = SHIFTS.map(
      (by) => scoreWith(rows.map((row) => neighbour(row, by))) - chance.mean,
    );
    // Rows of one document resemble their neighbours on both sides, so only a one-sided fit counts.
    const shifts = SHIFTS.map((by, at) => ({
      by,
      lead: moved[at] - Math.max(0, moved[SHIFTS.indexOf(-by)]),
    }));
    return {
      own: scoreWith(rows) - chance.mean,
      best: ideal - chance.mean,
      noise: chance.sd ?? 0,
      shift: shifts.reduce((most, one) => (one.lead > most.lead ? one : most)),
    };
  };
}

/** Finds the row that stands `by` rows further down the gold file. The end joins the start. */
function neighbours(size: number, fileRows?: number[]): (row: number, by: number) => number {
  if (!fileRows) return (row, by) => (row + by + size) % size;
  const rowAt = new Int32Array(size);
  fileRows.forEach((place, row) => (rowAt[place] = row));
  return (row, by) => rowAt[(fileRows[row] + by + size) % size];
}

function shuffled(rows: readonly number[], random: () => number): number[] {
  const order = [...rows];
  for (let last = order.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}
