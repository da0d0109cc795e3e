import { columnKey, counted, InputError, type Limits, ProblemList } from '@holdout/formats';
import { splitWords } from '@holdout/metrics';
import type { Manifest, TaskManifest } from '../../test-set/manifest.js';
import { type LoadedFile, plainLines } from '../plain-files/plain-lines.js';
import { readRowPredictions } from '../rows/read-predictions.js';
import type { CheckedPredictions } from '../task-type.js';
import { sectionName } from './analogy-gold.js';
import { fingerprintOf, foldOf } from './vocabulary.js';

/** Folded, and empty where there is none: in the gold file's order, or by `questionKey`. */
export type Answers = string[] | Map<string, string>;

interface Line {
  text: string;
  line: number;
}

export const questionKey = (words: readonly string[]): string => words.slice(0, 3).join(' ');

const ANSWER_NAMES = ['answer', 'answers', 'label'];
const SAMPLE_LINES = 50;

/** One answer a line, each question with its answer, or a table with `index` and `prediction`. */
export async function readAnswers(
  task: TaskManifest,
  file: LoadedFile,
  manifest: Manifest,
  limits: Limits,
): Promise<CheckedPredictions<Answers>> {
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
  const fold = foldOf(task);
  const cells: string[] = [];
  const { predictions, warnings } = await readRowPredictions(task, file, manifest, limits, {
    fallbackNames: ANSWER_NAMES,
    isValue: () => false,
    // Any text is an answer, so there is never a fault to explain.
    reader: {
      read: (cell) => cells.push(fold(cell.trim())) - 1,
      explain: () => ({ code: '', message: '' }),
    },
    values: new Int32Array(task.size),
  });
  return { ...checked(Array.from(predictions.values, (at) => cells[at])), warnings };
}

const checked = (answers: Answers): CheckedPredictions<Answers> => ({
  predictions: answers,
  fingerprint: fingerprintOf(Array.isArray(answers) ? answers : [...answers].sort()),
  warnings: [],
});

function byLine(task: TaskManifest, file: string, all: Line[], limits: Limits): string[] {
  const fold = foldOf(task);
  // A column saved as CSV has its empty cells, at least, in quotes.
  const cells = all.map(({ text, line }) => ({ text: text.replace(/^"(.*)"$/, '$1'), line }));
  const name = columnKey(cells[0].text);
  const hasHeader =
    name === 'prediction' ||
    (cells.length > task.size && ['predictions', ...ANSWER_NAMES].includes(name));
  const lines = cells.slice(hasHeader ? 1 : 0);
  const used = lines.findLastIndex(({ text }) => text !== '') + 1;
  const filled = lines.filter(({ text }) => text !== '');
  // An empty line is a question without an answer, unless the count shows that it is a mere gap.
  const rows = filled.length === task.size ? filled : lines.slice(0, Math.max(used, task.size));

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
  if (!problems.isEmpty) throw new InputError(problems.toArray());
  return rows.map(({ text }) => fold(text));
}

function byQuestion(task: TaskManifest, file: string, lines: Line[], limits: Limits): Answers {
  const fold = foldOf(task);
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
  if (!problems.isEmpty) throw new InputError(problems.toArray());
  return answers;
}
