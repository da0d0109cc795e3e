import { quote } from '@holdout/formats';
import { normaliseAnswer } from '@holdout/metrics';
import {
  constantPredictions,
  type Finding,
  firstFindings,
  groupBy,
  percent,
  type ScoredTask,
  scoredRows,
  typicalRun,
} from '../../model/index.js';
import { chanceFindings, LANGUAGE_ADVICE } from '../../readers/chance.js';
import type { AnswerGold, AnswerRun } from './answer-data.js';
import { answersOrEmpty } from './score-run.js';

/** With fewer unanswerable questions than either, a sound system may well answer them all. */
const UNANSWERABLE = { count: 3, share: 0.02 };
/** As shares of the number of unanswerable questions. */
const HARDLY_EVER = 0.02;
const OFTEN = 0.2;
/** A text stands for no answer if this share of its uses are on unanswerable questions. */
const MOSTLY_UNANSWERABLE = 0.6;
const FEWEST_USES = 4;

export function answerFindings(scored: ScoredTask<AnswerRun>, gold: AnswerGold): Finding[] {
  const valuesOf = (run: AnswerRun): string[] => answersOrEmpty(gold, run);
  return firstFindings(
    () => constantPredictions(scored, valuesOf),
    () => abstentions(gold, scoredRows(scored), valuesOf(typicalRun(scored))),
    () =>
      chanceFindings(scored, {
        labels: gold.answers,
        fileRows: gold.fileRows,
        valuesOf,
        advice: LANGUAGE_ADVICE,
      }),
  );
}

function abstentions({ answers }: AnswerGold, rows: number[], texts: string[]): Finding[] {
  const isUnanswerable = (row: number): boolean => answers[row].length === 0;
  const unanswerable = rows.filter(isUnanswerable).length;
  if (unanswerable < Math.max(UNANSWERABLE.count, UNANSWERABLE.share * rows.length)) return [];

  const answered = rows.filter((row) => texts[row].trim() !== '');
  // A text without words, such as "-", is scored as no answer.
  const standIn = groupBy(answered, (row) => texts[row].toLowerCase()).find(
    (uses) =>
      uses.length >= Math.max(FEWEST_USES, OFTEN * unanswerable) &&
      uses.filter(isUnanswerable).length >= MOSTLY_UNANSWERABLE * uses.length &&
      normaliseAnswer(texts[uses[0]]) !== '',
  );
  if (standIn) {
    const message =
      `${percent(standIn.length / rows.length)} of the answers are ${quote(texts[standIn[0]])}, which is scored as an ` +
      'answer. If it means that there is no answer, write an empty text instead.';
    return [{ code: 'word-for-no-answer', message }];
  }

  const isRare = (count: number): boolean => count <= HARDLY_EVER * unanswerable;
  if (!isRare(rows.length - answered.length)) return [];
  if (!isRare(rows.filter((row) => normaliseAnswer(texts[row]) === '').length)) return [];
  const message =
    `${percent(unanswerable / rows.length, 0)} of the questions have no answer, but the system never or hardly ever ` +
    'abstains. Write an empty text for no answer, or send no-answer odds with a threshold.';
  return [{ code: 'never-abstains', message }];
}
