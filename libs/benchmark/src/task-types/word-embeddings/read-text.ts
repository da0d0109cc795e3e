import type { Problem, Source } from '@holdout/formats';
import {
  fileByFile,
  type TaskText,
  type TextReader,
  type TextRequest,
  type TextRow,
} from '../../examples/text-reader.js';
import { questionKey } from './analogy-answers.js';
import { readAnalogies } from './analogy-gold.js';
import { type PairInputs, readPairGold } from './pair-gold.js';

type ReadRows = (
  request: TextRequest,
  source: Source,
) => Promise<{ rows: TextRow[]; warnings: Problem[] }>;

/** Every split is a file like the gold, whose order the manifest keeps. */
function likeGold(traits: Omit<TaskText, 'test' | 'readSplit'>, readRows: ReadRows): TextReader {
  return {
    keys: [],
    read: async (request) => ({
      ...traits,
      test: (await readRows(request, request.gold[0])).rows,
      readSplit: fileByFile(async (source, visit, warnings) => {
        const read = await readRows(request, source);
        for (const row of read.rows) visit(row);
        warnings.push(...read.warnings);
      }),
    }),
  };
}

export const pairText = likeGold(
  { fieldNames: ['word1', 'word2'], labelKind: 'number', symmetric: true },
  async ({ task, limits }, source) => {
    const files = { ...task.gold, columns: { label: task.gold.columns.label } };
    const { gold, inputs, warnings } = await readPairGold({ ...task, gold: files }, source, limits);
    const { pairs } = inputs as PairInputs;
    const rows = gold.places.map((place, row) => ({
      fields: pairs[place],
      label: String(gold.scores[row]),
    }));
    return { rows, warnings };
  },
);

/** The questions are as secret as their answers. */
export const analogyText = likeGold(
  { fieldNames: ['question'], labelKind: 'other', textIsGold: true },
  async ({ task, limits }, source) => {
    const { gold, warnings } = await readAnalogies(task, source, limits);
    const rows = gold.questions.map((question, row) => ({
      fields: [questionKey(question)],
      label: gold.answers[row],
    }));
    return { rows, warnings };
  },
);
