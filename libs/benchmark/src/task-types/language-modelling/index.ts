import type { Problem } from '@holdout/formats';
import type { DocumentLikelihood, Metric } from '@holdout/metrics';
import { idOf, ROW_FORMS, type TaskType } from '../../model/index.js';
import { load, plainLines } from '../../readers/files.js';
import { fingerprintOf } from '../../readers/fingerprint.js';
import { sampleRows } from '../../readers/sample-file.js';
import { type DocumentInputs, type Documents, readDocuments } from './documents.js';
import { likelihoodFindings } from './findings.js';
import { hasTokenValues, readLikelihoodLines } from './likelihood-lines.js';
import { countsTokens, readLikelihoodTable } from './likelihood-table.js';
import { documentText } from './read-text.js';

/** A run gives each document's log-probability. Nothing can prove that it came from a real model. */
export const languageModelling: TaskType<Documents, DocumentLikelihood[]> = {
  takes: 'likelihoods',
  selfReported: true,
  keys: ['columns', 'header'],
  text: documentText,
  readGold: readDocuments,
  rowsOfRun: ({ size, inputs }) => (inputs as DocumentInputs).words.reduce((a, b) => a + b, size),

  async readPredictions(request) {
    const { task, source, limits } = request;
    const file = await load(source);
    const lines = (task.predictions ? undefined : plainLines(file, limits)) ?? [];
    const { documents, column, warnings } = hasTokenValues(lines)
      ? readLikelihoodLines(lines, request)
      : await readLikelihoodTable(file, request);
    const logprobs = Float64Array.from(documents, ({ logprob }) => logprob);
    return {
      predictions: documents,
      fingerprint: fingerprintOf([logprobs]),
      column,
      warnings: [...warnings, ...warnOfMeans(file.name, logprobs, task.inputs as DocumentInputs)],
    };
  },

  prepare(_, { sizes }, metric) {
    const prepared = (metric as Metric<'likelihoods'>).prepare(sizes);
    return (documents, blocks) => prepared.tally(documents, blocks);
  },

  examples: (_, { sizes }) => ({ labels: sizes.map(({ words, bytes }) => `${words} ${bytes}`) }),

  findings: likelihoodFindings,

  namedColumns: {
    forms: [...ROW_FORMS, ['id', 'label', 'tokens'], ['label', 'tokens']],
    placeholders(task) {
      // Without a column of tokens, a list of log-probabilities gives their number.
      const isList = countsTokens(task) && task.predictions?.tokens === undefined;
      return (task.inputs as DocumentInputs).words.map((words, row) => ({
        id: idOf(task, row),
        label: isList ? [-10 * (words + 1)] : -10 * (words + 1),
        tokens: words + 1,
      }));
    },
  },

  sample(task) {
    const { words } = task.inputs as DocumentInputs;
    return sampleRows(task, (row) => ({ logprob: -10 * (words[row] + 1), tokens: words[row] + 1 }));
  },
};

/** Warns of values that look like means over tokens, as frameworks report them, and not like sums. */
function warnOfMeans(file: string, logprobs: Float64Array, { words }: DocumentInputs): Problem[] {
  const nats = -logprobs.reduce((total, logprob) => total + logprob, 0);
  if (nats >= Math.LN2 * words.reduce((total, count) => total + count, 0)) return [];
  const message =
    'These values come to less than one bit a word, which is implausibly good. ' +
    "Check that each is the sum over the document's tokens, not their mean.";
  return [{ code: 'implausible-logprobs', file, message }];
}
