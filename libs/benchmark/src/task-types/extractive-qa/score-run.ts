import { type AnswerLanguage, bestThreshold, createMetric, type Metric } from '@holdout/metrics';
import type { Breakdown, BreakdownScope, TaskRules } from '../../model/index.js';
import { aligned } from '../../readers/tables/join.js';
import type { AnswerGold, AnswerRun, Odds } from './answer-data.js';
import { spanCutter } from './passages.js';

const METRICS = ['exact-match', 'token-f1'] as const;

function answerTexts(gold: AnswerGold, run: AnswerRun): string[] {
  const { texts = [], of = [] } = gold.passages ?? {};
  const cut = spanCutter(texts);
  return aligned(gold, run.answers).map((answer, place) =>
    typeof answer === 'string' ? answer : cut(of[place], answer),
  );
}

/** The text of each answer, or null where the submitter's threshold withholds it. */
export function finalAnswers(gold: AnswerGold, run: AnswerRun): (string | null)[] {
  const texts = answerTexts(gold, run);
  const { threshold } = run;
  if (!run.odds || threshold === undefined) return texts;
  return aligned(gold, run.odds).map(({ value }, place) =>
    value > threshold ? null : texts[place],
  );
}

export const answersOrEmpty = (gold: AnswerGold, run: AnswerRun): string[] =>
  finalAnswers(gold, run).map((text) => text ?? '');

export function answerBreakdown(
  { metrics }: TaskRules,
  gold: AnswerGold,
  run: AnswerRun,
  { offline, isKept }: BreakdownScope,
): Breakdown[] {
  const kept = <Value>(values: Value[]): Value[] => values.filter((_, row) => isKept(row));
  const answers = kept(gold.answers);
  if (answers.every((own) => own.length > 0)) return [];
  const language = metrics[0].options.language as AnswerLanguage | undefined;
  const tables = [byAnswerability(answers, kept(finalAnswers(gold, run)), language)];
  if (offline && run.odds) {
    tables.push(
      tuned(answers, kept(answerTexts(gold, run)), kept(aligned(gold, run.odds)), language),
    );
  }
  return tables;
}

function byAnswerability(
  answers: AnswerGold['answers'],
  predictions: (string | null)[],
  language?: AnswerLanguage,
): Breakdown {
  const of = Int32Array.from(answers, (own) => Number(own.length === 0));
  const tallies = METRICS.map((id) =>
    (createMetric(id, { language }) as Metric<'answers'>)
      .prepare(answers)
      .tally(predictions, { count: 2, of }),
  );
  return {
    id: 'answerability',
    title: 'Answerable and unanswerable questions',
    columns: [...METRICS, 'questions'],
    rows: ['answerable', 'unanswerable'].map((name, block) => {
      const values = tallies.map((tally) => tally.value([1 - block, block]));
      const points = values.map((value) => value && 100 * value);
      return { name, values: [...points, of.filter((own) => own === block).length] };
    }),
  };
}

function tuned(
  answers: AnswerGold['answers'],
  texts: string[],
  odds: Odds[],
  language?: AnswerLanguage,
): Breakdown {
  const places = [...odds.keys()].sort((a, b) => odds[a].row - odds[b].row);
  const inFileOrder = <Value>(values: Value[]): Value[] => places.map((place) => values[place]);
  const values = inFileOrder(odds).map(({ value }) => value);
  return {
    id: 'best-threshold',
    title: 'Best no-answer threshold (tuned on the test set, so not a fair score)',
    columns: ['score', 'threshold'],
    rows: METRICS.map((id) => {
      const best = bestThreshold(id, inFileOrder(answers), inFileOrder(texts), values, language);
      return { name: id, values: [100 * best.value, best.threshold] };
    }),
  };
}
