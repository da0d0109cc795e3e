import type { Problem, RetrievalRun } from '@holdout/formats';
import type { ChosenColumn } from '../../model/index.js';
import { chosenColumn, refuseDoubt, warnOfDoubt } from '../../readers/column-doubts.js';
import { kindOfName } from '../../readers/column-names.js';
import { cellSampler, holdValues } from '../../readers/tables/column-cells.js';
import { isNumber } from '../../readers/tables/number-cells.js';

const SCORE_WORDS = ['score', 'similarity', 'logit', 'prob', 'probability'];

/** A column that is named as a model's beats `score`, which in BEIR's judgements is the grade. */
export function chooseScoreColumn(
  records: RetrievalRun['records'],
  usual: number | undefined,
  chosen: ChosenColumn | undefined,
): { value: number | undefined; warnings: Problem[] } {
  const value = chosenColumn(records, chosen);
  if (value !== undefined) return { value, warnings: [] };
  const cellsOf = cellSampler(records);
  const predicted = (records.header ?? []).flatMap((name, at) =>
    kindOfName(name, SCORE_WORDS) === 'prediction' && holdValues(cellsOf(at), isNumber) ? [at] : [],
  );
  if (usual === undefined && predicted.length > 1) refuseDoubt(records, predicted);
  if (usual === undefined || predicted.length === 0 || predicted.includes(usual)) {
    return { value: usual ?? predicted.at(0), warnings: [] };
  }
  // A grade is a whole number. Scores with fractions are a model's, and a prediction is then made from them.
  const mayBeGrades = cellsOf(usual).every((cell) => Number.isInteger(Number(cell)));
  const isRank = /^rank$/i.test(records.header?.[usual] ?? '');
  const [read, ...rivals] = mayBeGrades && !isRank ? [...predicted, usual] : [usual, ...predicted];
  return { value: read, warnings: isRank ? [] : [warnOfDoubt(records, read, rivals)] };
}
