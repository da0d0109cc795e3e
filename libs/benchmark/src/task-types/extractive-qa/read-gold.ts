import { counted, ProblemList } from '@holdout/formats';
import { type GoldRequest, type ImportedGold, positionsIn } from '../../model/index.js';
import { cleanGoldClusters } from '../../readers/clusters.js';
import { cleanGoldIds, compareIds, listedIds } from '../../readers/ids.js';
import { warnOfGoldMarkup } from '../../readers/markup/find-markup.js';
import { throwProblems } from '../../readers/refuse.js';
import { unfitTokenisers } from '../../readers/unfit-tokeniser.js';
import type { AnswerGold } from './answer-data.js';
import { readQuestions } from './gold-questions.js';
import { passageLengths } from './passages.js';

export async function readAnswerGold(request: GoldRequest): Promise<ImportedGold<AnswerGold>> {
  const { task, source, limits } = request;
  const file = source.name;
  const problems = new ProblemList(file, limits);
  const inFile = await readQuestions(request, problems);
  const ids = cleanGoldIds(inFile, 'Question', problems);
  const clusters =
    task.gold.columns.cluster === undefined
      ? undefined
      : cleanGoldClusters(inFile, 'Question', problems);

  inFile.forEach(({ answers, line }, row) => {
    if (answers) return;
    const message =
      `Question ${counted(row + 1)} has no list of answers in JSON. Write ["text", …], ` +
      'or [] if it is unanswerable. Note that published test files have no answers.';
    problems.addForFile('bad-answers', message, line);
  });
  const unanswerable = inFile.filter(({ answers }) => answers?.length === 0).length;
  if (unanswerable > 0 && task.metrics.some(({ options }) => options.rules === 'v1')) {
    const message =
      "Some questions have no answer, which SQuAD 1.1's rules do not allow. " +
      'Use the preset squad-2.0, or `rules: v2`.';
    problems.addForFile('unanswerable-questions', message);
  }
  if (problems.isEmpty && inFile.length === 0) {
    const message = 'This file has no questions. Check that it is the right one.';
    problems.addForFile('empty-file', message);
  }
  throwProblems(problems);

  const fileRows = [...ids.keys()].sort((a, b) => compareIds(ids[a], ids[b]));
  const questions = fileRows.map((row) => inFile[row]);
  const texts = questions.map(({ passage }) => passage);
  const passages = texts.every((text) => text !== undefined) ? numbered(texts) : undefined;
  const titles = questions.map(
    ({ article, passage }, at) => article ?? passage ?? `\0id ${ids[fileRows[at]]}`,
  );
  const articles = numbered(titles);
  const hasArticles =
    articles.texts.length > 1 && questions.some(({ article, passage }) => article ?? passage);

  // Predictions are cut from the passages, which show the script even where the answers are short.
  const answerTexts = questions.flatMap(({ answers }) => answers ?? []);
  const unfit = unfitTokenisers(task, file, answerTexts, 'answer');
  const warnings =
    unfit.length > 0 ? unfit : unfitTokenisers(task, file, passages?.texts ?? [], 'passage');
  warnings.push(...warnOfGoldMarkup(task, file, answerTexts, 'answer'));
  const message =
    'No question has an answer. If the answers were taken out of this file, use one that has them.';
  if (unanswerable === questions.length) warnings.push({ code: 'no-answers', file, message });
  return {
    size: questions.length,
    ids: listedIds(fileRows.map((row) => ids[row])),
    ...(passages && { inputs: passageLengths(passages.texts, passages.of) }),
    gold: {
      answers: questions.map(({ answers }) => answers ?? []),
      articles: articles.of,
      ...(passages && { passages }),
      fileRows,
    },
    clusters: clusters ? fileRows.map((row) => clusters[row]) : hasArticles ? titles : undefined,
    slices: questions.map(({ slices = [] }) => slices),
    warnings,
  };
}

/** The different values, and each value's place among them. */
function numbered(values: string[]): { texts: string[]; of: number[] } {
  const texts = [...new Set(values)];
  return { texts, of: positionsIn(texts, values) };
}
