/** What reading the gold and reading predictions have in common. No message quotes a file. */
import { crc32 } from 'node:zlib';
import {
  type ConlluSentence,
  type Limits,
  type ProblemList,
  readConllu,
  type Source,
} from '@holdout/formats';
import type { ParsedWord } from '@holdout/metrics';
import type { TaskRules } from '../../model/index.js';
import { load, plainLines } from '../../readers/files.js';
import { refuse, throwProblems } from '../../readers/refuse.js';

export type Parses = ParsedWord[][];

/** The manifest's `inputs`: what is public of each sentence, in the order of the gold file. */
export interface ParseInputs {
  lengths: number[];
  /** Null for a sentence whose forms are all `_`. */
  checksums: (number | null)[];
}

/** What CoNLL-U has in a column that is not filled in. */
export const UNFILLED = '_';

export async function openTreebank(
  source: Source,
  limits: Limits,
  problems: ProblemList,
): Promise<ConlluSentence[]> {
  const file = { file: source.name };
  const lines = plainLines(await load(source), limits);
  const advice = 'Write CoNLL-U: a line of ten columns for each word, parted by tabs.';
  if (!lines) refuse(file, 'not-conllu', `This file is JSON or a binary table. ${advice}`);
  const sentences = readConllu(lines, problems);
  throwProblems(problems);
  if (sentences.length === 0) refuse(file, 'empty-file', `This file has no sentences. ${advice}`);
  return sentences;
}

/** The columns that the task's metrics read. */
export function scoredColumns({ metrics }: Pick<TaskRules, 'metrics'>): (keyof ParsedWord)[] {
  const has = (...ids: string[]): boolean => metrics.some(({ id }) => ids.includes(id));
  const isScored = { upos: has('upos'), head: has('uas', 'las'), deprel: has('las') };
  return (['upos', 'head', 'deprel'] as const).filter((column) => isScored[column]);
}

export const isUnfilled = (sentences: ConlluSentence[], column: keyof ParsedWord): boolean =>
  sentences.every(({ words }) => words.every((word) => word[column] === UNFILLED));

/** Spaces inside a word do not count, as in the official scorer. */
export function checksumOf({ words }: ConlluSentence): number | null {
  if (words.every(({ form }) => form === UNFILLED)) return null;
  const forms = words.map(({ form }) => form.replace(/\p{Zs}/gu, ''));
  return crc32(forms.join(' ').normalize('NFC'));
}

/** The sentences as metrics take them. Unless heads are scored, they need not form trees. */
export function readParses(
  sentences: ConlluSentence[],
  task: Pick<TaskRules, 'metrics'>,
  problems: ProblemList,
): Parses {
  const hasTrees = scoredColumns(task).includes('head');
  if (hasTrees) for (const sentence of sentences) checkTree(sentence, problems);
  return sentences.map(({ words }) =>
    words.map(({ upos, head, deprel }) => ({ upos, head: hasTrees ? Number(head) : 0, deprel })),
  );
}

function checkTree({ line, words }: ConlluSentence, problems: ProblemList): void {
  const stray = words.find(({ head }) => !/^\d+$/.test(head) || Number(head) > words.length);
  if (stray) {
    const fault =
      stray.head === UNFILLED ? 'is _, so it was not parsed' : 'is no word of its sentence';
    const message = `This word's HEAD ${fault}. In column 7, write a number from 1 to ${words.length}, or 0 for the root.`;
    return problems.addForRow('bad-head', stray.line, message);
  }
  const heads = [0, ...words.map(({ head }) => Number(head))];
  const roots = heads.filter((head) => head === 0).length - 1;
  const fault =
    roots > 1
      ? `has ${roots} words whose HEAD is 0`
      : hasCycle(heads)
        ? 'has heads that form a cycle'
        : '';
  if (fault === '') return;
  const message = `This sentence ${fault}. As in the official scorer, each must be one tree: decode with a spanning tree that has one root.`;
  problems.addForRow('not-a-tree', line, message);
}

/** Walks up from each word, until it meets a word that an earlier walk led to the root. */
function hasCycle(heads: number[]): boolean {
  const walkOf = new Int32Array(heads.length);
  for (let walk = 1; walk < heads.length; walk++) {
    let word = walk;
    for (; word !== 0 && walkOf[word] === 0; word = heads[word]) walkOf[word] = walk;
    if (walkOf[word] === walk) return true;
  }
  return false;
}
