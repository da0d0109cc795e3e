import { type ColumnName, counted, parseNumber, type Problem, ProblemList } from '@holdout/formats';
import type { DocumentLikelihood } from '@holdout/metrics';
import type { PredictionRequest } from '../../model/index.js';
import { fieldsOf, rowLines } from '../../readers/files.js';
import { refuse, throwProblems } from '../../readers/refuse.js';
import type { DocumentInputs } from './documents.js';
import { LogprobReader } from './logprobs.js';

export interface ReadLikelihoods {
  /** In the order of the manifest's ids. */
  documents: DocumentLikelihood[];
  column?: ColumnName;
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
export function readLikelihoodLines(lines: string[], request: PredictionRequest): ReadLikelihoods {
  const { task, source, limits } = request;
  const problems = new ProblemList(source.name, limits);
  const { words, places } = task.inputs as DocumentInputs;
  const numbered = lines.map((text, at) => ({ text: text.trim(), line: at + 1 }));
  const rows = rowLines(numbered, task.size);
  if (rows.length !== task.size) {
    const message = `This file has ${counted(rows.length, 'line')}, but ${task.name} has ${counted(task.size, 'document')}. Write one line for each, in the order of the test set.`;
    refuse(problems, 'wrong-row-count', message);
  }

  const reader = new LogprobReader(problems);
  const documents = new Array<DocumentLikelihood>(task.size);
  const short: number[] = [];
  rows.forEach(({ line }, row) => {
    const place = places?.[row] ?? row;
    const cells = fieldsOf(lines[line - 1]);
    if (cells.length < words[place]) short.push(line);
    const logprob = reader.sum(cells.length === 0 && words[place] > 0 ? [''] : cells, line);
    documents[place] = { logprob, tokens: cells.length };
  });
  reader.finish();
  throwProblems(problems);
  const message =
    `There are fewer values than words in ${counted(short.length, 'line')}. ` +
    'Check that the lines are in order and that no token was left out, which lowers the perplexity.';
  const warning = { code: 'fewer-values-than-words', file: problems.file, line: short[0], message };
  return { documents, warnings: short.length > 0 ? [warning] : [] };
}
