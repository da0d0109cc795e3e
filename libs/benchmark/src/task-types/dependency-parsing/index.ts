import { ProblemList } from '@holdout/formats';
import type { Metric, ParsedWord } from '@holdout/metrics';
import { fileByFile, type GoldRequest, type TaskType, type TextRow } from '../../model/index.js';
import { parseBreakdown, parseFindings } from './explain.js';
import { readTreebankGold } from './read-gold.js';
import { readTreebankRun } from './read-run.js';
import {
  openTreebank,
  type ParseInputs,
  type Parses,
  scoredColumns,
  UNFILLED,
} from './treebank.js';

/** A tag, a head and a relation for each word of each sentence, in CoNLL-U with the gold's words. */
export const dependencyParsing: TaskType<Parses, Parses> = {
  takes: 'parses',
  keys: ['columns'],
  rowsOfRun: ({ size, inputs }) => (inputs as ParseInputs).lengths.reduce((a, b) => a + b, size),

  text: {
    keys: [],
    async read(request) {
      const readSplit = fileByFile(async (source, visit) => {
        for (const row of await textRows({ ...request, source })) visit(row);
      });
      return {
        fieldNames: ['tokens'],
        labelKind: 'other',
        test: await textRows(request),
        readSplit,
      };
    },
  },

  resolveRules({ columns = {} }, _, report) {
    for (const key of ['id', 'label'] as const) {
      if (key in columns)
        report(['columns', key], 'unknown-key', "CoNLL-U's columns are fixed. Remove this key.");
    }
    return {};
  },
  readGold: readTreebankGold,
  readPredictions: readTreebankRun,

  prepare(_, gold, metric) {
    const prepared = (metric as Metric<'parses'>).prepare(gold);
    return (predictions, blocks) => prepared.tally(predictions, blocks);
  },

  examples: (task, gold) => ({ labels: gold.map((words) => spell(task, words)) }),

  sample(task) {
    const line = (at: number): string =>
      [at + 1, '_', '_', 'X', '_', '_', at, at === 0 ? 'root' : 'dep', '_', '_\n'].join('\t');
    const sentences = (task.inputs as ParseInputs).lengths.map(
      (length) => `${Array.from({ length }, (_, at) => line(at)).join('')}\n`,
    );
    return { extension: 'conllu', text: sentences.join('') };
  },

  breakdown(task, gold, predictions, { isKept }) {
    const kept = (all: Parses): ParsedWord[] => all.filter((_, row) => isKept(row)).flat();
    return parseBreakdown(task, kept(gold), kept(predictions));
  },

  findings: parseFindings,
};

/** The scored columns of a sentence: tabs part a word's, and line ends the words. */
function spell(
  task: Parameters<typeof scoredColumns>[0],
  words: Record<keyof ParsedWord, string | number>[],
): string {
  const columns = scoredColumns(task);
  return words.map((word) => columns.map((column) => word[column]).join('\t')).join('\n');
}

async function textRows({ task, source, limits }: GoldRequest): Promise<TextRow[]> {
  const sentences = await openTreebank(source, limits, new ProblemList(source.name, limits));
  return sentences.map(({ words }) => {
    // Some treebanks may not publish their text.
    const hasText = words.some(({ form }) => form !== UNFILLED);
    const text = hasText ? words.map(({ form }) => form).join(' ') : '';
    return { fields: [text], label: spell(task, words) };
  });
}
