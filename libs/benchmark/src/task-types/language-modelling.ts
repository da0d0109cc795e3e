import { createHash } from 'node:crypto';
import { InputError, placeIn, type Problem, ProblemList } from '@holdout/formats';
import type { DocumentLikelihood, Metric } from '@holdout/metrics';
import {
  type DocumentInputs,
  type Documents,
  readDocuments,
} from './language-modelling/documents.js';
import { hasTokenValues, readLikelihoodLines } from './language-modelling/likelihood-lines.js';
import { openLikelihoodTable, readLikelihoodTable } from './language-modelling/likelihood-table.js';
import { load, plainLines } from './plain-files/plain-lines.js';
import { sampleRows } from './sample-file.js';
import { documentText } from './language-modelling/read-text.js';
import type { TaskType } from './task-type.js';

/** The log-probability of each document. Nothing shows that it came from a real distribution. */
export const languageModelling: TaskType<Documents, DocumentLikelihood[]> = {
  takes: 'likelihoods',
  selfReported: true,
  keys: ['columns', 'header'],
  goldFiles: 1,
  text: documentText,

  readGold: ({ gold }, [source], limits) => readDocuments(gold, source, limits),

  async readPredictions(task, source, _, limits) {
    const file = await load(source);
    const problems = new ProblemList(file.name, limits);
    const lines = plainLines(file, limits) ?? [];
    const table = hasTokenValues(lines) ? undefined : await openLikelihoodTable(file, limits);
    const { documents, warnings } = table
      ? readLikelihoodTable(task, table, problems)
      : readLikelihoodLines(task, lines, problems);
    if (!problems.isEmpty) {
      throw new InputError(problems.toArray().map((one) => (table ? placeIn(table, one) : one)));
    }
    const logprobs = Float64Array.from(documents, ({ logprob }) => logprob);
    return {
      predictions: documents,
      fingerprint: createHash('sha256').update(logprobs).digest('hex'),
      warnings: [...warnings, ...warnOfMeans(file.name, logprobs, task.inputs as DocumentInputs)],
    };
  },

  prepare(_, { sizes }, metric) {
    const prepared = (metric as Metric<'likelihoods'>).prepare(sizes);
    return (documents, blocks) => prepared.tally(documents, blocks);
  },

  examples: (_, { sizes }) => ({ labels: sizes.map(({ words, bytes }) => `${words} ${bytes}`) }),

  sample(task) {
    const { words } = task.inputs as DocumentInputs;
    return sampleRows(task, (row) => ({ logprob: -10 * (words[row] + 1), tokens: words[row] + 1 }));
  },
};

/** Frameworks give a mean over tokens, which passes for the sum of a model too good to be true. */
function warnOfMeans(file: string, logprobs: Float64Array, { words }: DocumentInputs): Problem[] {
  const nats = -logprobs.reduce((total, logprob) => total + logprob, 0);
  if (nats >= Math.LN2 * words.reduce((total, count) => total + count, 0)) return [];
  const message =
    'These values come to less than one bit a word, which is implausibly good. ' +
    "Check that each is the sum over the document's tokens, not their mean.";
  return [{ code: 'implausible-logprobs', file, message }];
}
