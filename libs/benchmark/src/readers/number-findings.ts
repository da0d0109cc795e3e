import { score, seedSummary } from '@holdout/metrics';
import {
  evenSample,
  type Finding,
  type ScoredTask,
  scoredRows,
  typicalRun,
} from '../model/index.js';
import { chanceFindings, type PairedRows } from './chance.js';

const MOST_ROWS = 2000;
/** A standard deviation is small at this share of both the gold's and the predictions' own mean. */
const SMALL = 0.02;
/** At this share of the gold's it is small even around 0. */
const TINY = 1e-4;
/** Values in a narrow band that follow the gold, as cosines may, have not collapsed. */
const REAL_CORRELATION = 0.5;

/** `chanceFindings` for numbers, which can be nearly constant though no two are equal. */
export function numberFindings<Predictions>(
  scored: ScoredTask<Predictions>,
  paired: PairedRows<Predictions, number, number>,
): Finding[] {
  const rows = evenSample(scoredRows(scored), MOST_ROWS);
  const [gold, values] = [paired.labels, paired.valuesOf(typicalRun(scored))].map((all) =>
    rows.map((row) => all[row]),
  );
  const { mean, sd } = seedSummary(values);
  const goldSd = seedSummary(gold).sd ?? 0;
  const isNarrow = sd && sd < Math.max(SMALL * Math.min(goldSd, Math.abs(mean)), TINY * goldSd);
  if (!isNarrow || Math.abs(score('pearson', gold, values) ?? 0) >= REAL_CORRELATION)
    return chanceFindings(scored, paired);
  const message =
    `The predictions are nearly constant, with a mean of ${mean.toPrecision(3)} and a standard deviation of ` +
    `${sd.toPrecision(2)}, so they say little of any one row. Check that training converged.`;
  return [{ code: 'nearly-constant', message }];
}
