import { createHash } from 'node:crypto';
import { counted, type Limits, readVectors, type WordVectors } from '@holdout/formats';
import { z } from 'zod';
import type { TaskRules } from '../../definition/definition.js';
import type { LoadedFile } from '../plain-files/plain-lines.js';

const WHOLE = 'This must be a whole number from 1.';

/** gensim's `restrict_vocab` and `case_insensitive`, with its defaults. */
export const embeddingOptions = z.object({
  vocabularyLimit: z.int({ error: WHOLE }).min(1, WHOLE).default(300_000),
  ignoreCase: z.boolean({ error: 'This must be true or false.' }).default(true),
});

/** Gives what two words share if the task takes them for one. */
export type Fold = (word: string) => string;

/** Upper case, as in gensim, so that ß equals SS. How an accent is encoded never matters. */
export const foldOf = ({ options }: TaskRules): Fold =>
  embeddingOptions.parse(options).ignoreCase
    ? (word) => word.normalize('NFC').toUpperCase()
    : (word) => word.normalize('NFC');

/** A submitted vector file, as the task sees it. */
export interface Embedding extends WordVectors {
  /** The row of each folded word. Of words that fold alike, the earliest has it. */
  rows: Map<string, number>;
}

/** Undefined if the file holds no vectors. */
export function readEmbedding(
  task: TaskRules,
  { name: file, bytes }: LoadedFile,
  limits: Limits,
): Embedding | undefined {
  const { vocabularyLimit } = embeddingOptions.parse(task.options);
  const vectors = readVectors(bytes, file, vocabularyLimit, limits);
  if (!vectors) return undefined;
  const words = vectors.words.map(foldOf(task));
  const rows = new Map<string, number>();
  words.forEach((word, row) => rows.set(word, rows.get(word) ?? row));
  const warnings = [...vectors.warnings];
  if (vectors.isCut) {
    const message = `${task.name} uses only the first ${counted(vocabularyLimit, 'word')} of this file. The rest count as unknown, so put frequent words first.`;
    warnings.push({ code: 'vocabulary-limit', file, message });
  }
  return { ...vectors, words, rows, warnings };
}

export const fingerprintOf = (words: unknown, values: NodeJS.ArrayBufferView | '' = ''): string =>
  createHash('sha256').update(JSON.stringify(words)).update(values).digest('hex');

/** In double precision, though the values are single. */
export function dot({ values, dimensions }: WordVectors, a: number, b: number): number {
  let sum = 0;
  for (let i = 0; i < dimensions; i++)
    sum += values[a * dimensions + i] * values[b * dimensions + i];
  return sum;
}
