import { columnKey, counted, type Limits, ProblemList } from '@holdout/formats';
import { splitWords } from '@holdout/metrics';
import type { CheckedRun, PredictionRequest, TaskManifest } from '../../model/index.js';
import { type LoadedFile, plainLines, rowLines } from '../../readers/files.js';
import { fingerprintOf } from '../../readers/fingerprint.js';
import { throwProblems } from '../../readers/refuse.js';
import { readPredictionRows } from '../../readers/tables/read-predictions.js';
import { caseFolder } from '../../readers/word-vectors.js';
import { questionKey, sectionName } from './read-gold.js';

/** Case-folded answers, with '' for none: listed in the gold file's order, or keyed by `questionKey`. */
export type Answers = string[] | Map<string, string>;

interface Line {
  text: string;
  line: number;
}

const ANSWER_NAMES = ['answer', 'answers', 'label'];
const SAMPLE_LINES = 50;

/** One answer a line, each question with its answer, or a table with `index` and `prediction`. */
export async function readAnswers(
  file: LoadedFile,
  request: PredictionRequest,
): Promise<CheckedRun<Answers>> {
  const { task, limits } = request;
  const lines = plainLines(file, limits)
    ?.map((text, at) => ({ text: text.trim(), line: at + 1 }))
    .filter(({ text }) => sectionName(text) === undefined);
  const filled = lines?.filter(({ text }) => text !== '') ?? [];
  const mostAre = (test: (text: string) => boolean): boolean =>
    filled.slice(0, SAMPLE_LINES).filter(({ text }) => test(text)).length * 2 >
    Math.min(filled.length, SAMPLE_LINES);
  const isRow = (text: string): boolean => /.[\t,;]/.test(text);
  const isQuestion = (text: string): boolean =>
    !/^"?\d+"? *[\t,;]/.test(text) && [3, 4].includes(splitWords(text).length);

  if (mostAre(isQuestion)) return checked(byQuestion(task, file.name, filled, limits));
  if (lines && filled.length > 0 && !mostAre(isRow)) {
    return checked(byLine(task, file.name, lines, limits));
  }
  const fold = caseFolder(task);
  const reader = { read: (cell: string) => fold(cell.trim()) };
  const format = { fallbackNames: ANSWER_NAMES, reader, values: new Array<string>(task.size) };
  const { values, column, warnings } = await readPredictionRows(
    { ...request, source: file },
    format,
  );
  return { ...checked(values), column, warnings };
}

const checked = (answers: Answers): CheckedRun<Answers> => ({
  predictions: answers,
  fingerprint: fingerprintOf([
    JSON.stringify(Array.isArray(answers) ? answers : [...answers].sort()),
  ]),
  warnings: [],
});

function byLine(task: TaskManifest, file: string, all: Line[], limits: Limits): string[] {
  const fold = caseFolder(task);
  // A column saved as CSV may have its cells in quotes, above all the empty ones.
  const cells = all.map(({ text, line }) => ({ text: text.replace(/^"(.*)"$/, '$1'), line }));
  const name = columnKey(cells[0].text);
  const hasHeader =
    name === 'prediction' ||
    (cells.length > task.size && ['predictions', ...ANSWER_NAMES].includes(name));
  const rows = rowLines(cells.slice(hasHeader ? 1 : 0), task.size);

  const problems = new ProblemList(file, limits);
  if (rows.length !== task.size) {
    const message = `This file has ${counted(rows.length, 'line')}, but ${task.name} has ${counted(task.size, 'question')}. Write one answer a line, in their order, and an empty line where there is none. Or send word vectors.`;
    problems.addForFile('wrong-row-count', message);
  }
  for (const { text, line } of rows) {
    if (!/[ \t]/.test(text)) continue;
    const message =
      'This line has more than one word. Write the answer alone, or send word vectors.';
    problems.addForRow('malformed-line', line, message);
  }
  throwProblems(problems);
  return rows.map(({ text }) => fold(text));
}

function byQuestion(task: TaskManifest, file: string, lines: Line[], limits: Limits): Answers {
  const fold = caseFolder(task);
  const problems = new ProblemList(file, limits);
  const answers = new Map<string, string>();
  for (const { text, line } of lines) {
    const words = splitWords(text).map(fold);
    const [key, answer] = [questionKey(words), words.at(3) ?? ''];
    if (words.length < 3 || words.length > 4) {
      const message = "Write the question's three words, and then the answer if there is one.";
      problems.addForRow('malformed-line', line, message);
    } else if ((answers.get(key) ?? answer) !== answer) {
      const message = 'An earlier line gives this question another answer. Give each question one.';
      problems.addForRow('repeated-ids', line, message);
    }
    answers.set(key, answer);
  }
  if (lines.length !== task.size) {
    const message = `This file has ${counted(lines.length, 'question')}, but ${task.name} has ${counted(task.size)}. Write a line for each, with only its three words where there is no answer.`;
    problems.addForFile('wrong-row-count', message);
  }
  throwProblems(problems);
  return answers;
}
