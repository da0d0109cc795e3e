import { counted } from '@holdout/formats';
import { choiceNamed, type Output, type RightChoice } from '@holdout/metrics';
import { type Finding, type ScoredTask, scoredRows, type TaskManifest } from '../../model/index.js';
import type { OutputRun } from '../../readers/outputs/output-type.js';
import { aligned } from '../../readers/tables/join.js';
import type { RowGold } from '../../readers/tables/read-gold.js';
import { isIndex, MANY_INDICES } from './read-gold.js';

/** Warns of outputs that are valid, but likely meant otherwise than they are read. */
export function warnOfOutputs({ options, metrics }: TaskManifest, outputs: Output[]): Finding[] {
  const found: Finding[] = [];
  const indices = outputs.filter((one) => typeof one === 'string').filter(isIndex);
  const hasZero = indices.some((index) => choiceNamed(index) === 0);
  const first = Number(options?.firstIndex ?? 0);
  if (indices.length >= MANY_INDICES && hasZero === (first === 1)) {
    const message = `This task numbers its choices from ${first}, but ${hasZero ? 'some predictions are' : 'no prediction is'} 0. If yours count from ${1 - first}, write letters instead.`;
    found.push({ code: 'other-numbering', message });
  }

  const lists = outputs.filter((one) => typeof one !== 'string');
  const isNormalised = metrics.some(({ id }) => id === 'accuracy-norm');
  const hasPositive = (list: readonly number[]): boolean => list.some((value) => value > 0);
  if (isNormalised && lists.some(hasPositive)) {
    const message =
      'Some values are above 0, so they are no log-likelihoods, and `accuracy-norm` means nothing for them. ' +
      "Write the sum of the log-probabilities of each choice's tokens.";
    found.push({ code: 'not-log-likelihoods', message });
  }
  return found;
}

/** Warns of lists of log-likelihoods that are longer or shorter than their row's choices. */
export function wrongChoiceCounts(
  scored: ScoredTask<OutputRun>,
  gold: RowGold<RightChoice>,
): Finding[] {
  const runs = scored.runs.map(({ predictions }) => aligned(gold, predictions));
  const misfits = scoredRows(scored).filter((row) => {
    const count = gold.values[row].lengths?.length;
    const misfit = (output: Output): boolean =>
      typeof output !== 'string' &&
      count !== undefined &&
      (output.length < count || output.slice(count).some(Number.isFinite));
    return runs.some((run) => run[row].some(misfit));
  });
  if (misfits.length === 0) return [];
  const message =
    `For ${counted(misfits.length, 'question')}, the log-likelihoods are not one for each choice. ` +
    'A list that is too short counts as wrong, and values beyond the last choice are ignored.';
  return [{ code: 'wrong-choice-count', message }];
}
