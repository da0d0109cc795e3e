import { counted, parseNumber, type Problem, type ProblemList } from '@holdout/formats';
import type { DocumentLikelihood } from '@holdout/metrics';
import type { TaskManifest } from '../../test-set/manifest.js';
import { fieldsOf } from '../plain-files/plain-lines.js';
import type { DocumentInputs } from './documents.js';
import { LogprobReader } from './logprobs.js';

export interface ReadLikelihoods {
  /** In the order of the manifest's ids. */
  documents: DocumentLikelihood[];
  warnings: Problem[];
}

/** Whether the lines hold a value for each token, and not a table of totals. */
export function hasTokenValues(lines: string[]): boolean {
  const filled = lines.filter((line) => line.trim() !== '');
  const first = filled.slice(0, 3).map(fieldsOf);
  const isId = ([cell, ...rest]: string[]): boolean =>
    rest.length === 1 && /^[1-9]\d*(\.0)?$/.test(cell);
  return (
    first.length > 0 &&
    first[0].every(
      (cell) => /^-?(inf|nan)/i.test(cell) || !Number.isNaN(parseNumber(cell, true)),
    ) &&
    !first.slice(0, 2).some(isId) &&
    filled.some((line) => fieldsOf(line).length > 1)
  );
}

/** One line a document, with a log-probability for each word or token, as compare-mt takes them. */
export function readLikelihoodLines(
  task: TaskManifest,
  lines: string[],
  problems: ProblemList,
): ReadLikelihoods {
  const { words, places } = task.inputs as DocumentInputs;
  const all = [...lines.keys()];
  const filled = all.filter((at) => lines[at].trim() !== '');
  // An empty line stands for an empty document only where the count shows it.
  const rows =
    filled.length === task.size
      ? filled
      : all.slice(0, Math.max(task.size, (filled.at(-1) ?? 0) + 1));
  if (rows.length !== task.size) {
    const message = `This file has ${counted(rows.length, 'line')}, but ${task.name} has ${counted(task.size, 'document')}. Write one line for each, in the order of the test set.`;
    problems.addForFile('wrong-row-count', message);
    return { documents: [], warnings: [] };
  }

  const reader = new LogprobReader(problems);
  const documents = new Array<DocumentLikelihood>(task.size);
  const short: number[] = [];
  rows.forEach((at, row) => {
    const place = places?.[row] ?? row;
    const cells = fieldsOf(lines[at]);
    if (cells.length < words[place]) short.push(at + 1);
    const logprob = reader.sum(cells.length === 0 && words[place] > 0 ? [''] : cells, at + 1);
    documents[place] = { logprob, tokens: cells.length };
  });
  reader.finish();
  const message =
    `There are fewer values than words in ${counted(short.length, 'line')}. ` +
    'Check that the lines are in order and that no token was left out, which lowers the perplexity.';
  const warning = { code: 'fewer-values-than-words', file: problems.file, line: short[0], message };
  return { documents, warnings: short.length > 0 ? [warning] : [] };
}
