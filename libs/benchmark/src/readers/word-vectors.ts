import { counted, type Problem, readVectors, type WordVectors } from '@holdout/formats';
import * as z from 'zod';
import type { PredictionRequest, TaskRules } from '../model/index.js';
import type { LoadedFile } from './files.js';

export const VECTOR_EXTENSIONS = /^(vec|bin)$/;

const WHOLE = 'This must be a whole number from 1.';

/** gensim's `restrict_vocab` and `case_insensitive`, with its defaults. */
export const embeddingOptions = z.object({
  vocabularyLimit: z.int({ error: WHOLE }).min(1, WHOLE).default(300_000),
  ignoreCase: z.boolean({ error: 'This must be true or false.' }).default(true),
});

/** Folds a word's case, so that words which the task treats as one become equal. */
export type Fold = (word: string) => string;

/** Folds to upper case, as gensim does, so that ß equals SS. Accents are always composed. */
export const caseFolder = ({ options }: TaskRules): Fold =>
  embeddingOptions.parse(options).ignoreCase
    ? (word) => word.normalize('NFC').toUpperCase()
    : (word) => word.normalize('NFC');

/** A submitted vector file, as the task sees it. */
export interface Embedding extends WordVectors {
  /** The row of each folded word. If several fold alike, it is that of the first. */
  rows: Map<string, number>;
}

/** Reads a file of word vectors. It returns undefined for any other file. */
export function readEmbedding(
  { name: file, bytes }: LoadedFile,
  { task, limits }: PredictionRequest,
): Embedding | undefined {
  const { vocabularyLimit } = embeddingOptions.parse(task.options);
  const vectors = readVectors(bytes, file, vocabularyLimit, limits);
  if (!vectors) return undefined;
  const words = vectors.words.map(caseFolder(task));
  const rows = new Map<string, number>();
  words.forEach((word, row) => rows.set(word, rows.get(word) ?? row));
  const warnings = [...vectors.warnings];
  if (vectors.isCut) {
    const message = `${task.name} uses only the first ${counted(vocabularyLimit, 'word')} of this file. The rest count as unknown, so put frequent words first.`;
    warnings.push({ code: 'vocabulary-limit', file, message });
  }
  return { ...vectors, words, rows, warnings };
}

/** The dot product of two rows, summed in double precision. */
export function dot({ values, dimensions }: WordVectors, a: number, b: number): number {
  let sum = 0;
  for (let i = 0; i < dimensions; i++)
    sum += values[a * dimensions + i] * values[b * dimensions + i];
  return sum;
}

/** Warns of a gold file's malformed lines. They are skipped, as gensim skips them. */
export function warnOfSkipped(file: string, lines: number[], due: string): Problem[] {
  if (lines.length === 0) return [];
  const first = lines.toSorted((a, b) => a - b).slice(0, 5);
  const message = `Skipped ${counted(lines.length, 'line')} without ${due}: ${first.join(', ')}${lines.length > first.length ? ', …' : ''}. Correct any that should count.`;
  return [{ code: 'lines-skipped', file, line: first[0], message }];
}
