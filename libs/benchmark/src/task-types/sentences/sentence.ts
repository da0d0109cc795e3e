import { crc32 } from 'node:zlib';
import { counted, type Limits, type ProblemList, type Table } from '@holdout/formats';
import type { Columns } from '../cells/columns.js';

/** A sentence as a file has it. */
export interface Sentence {
  /** From 1, in the file. */
  number: number;
  id?: string;
  /** Its cell in the column of clusters, or else the number of its CoNLL document. */
  cluster?: string;
  line?: number;
  /** Of each token, where each has its own. */
  lines?: number[];
  tags: string[];
  tokens?: { count: number; checksum: number; text: string };
}

/** What differs between gold and predictions. */
export interface SentenceFormat {
  limits: Limits;
  /** Of the columns of tags and ids. */
  names: string[];
  header?: boolean;
  isTag: (cell: string) => boolean;
  /** The column of tags in a file of one token a line. */
  conllColumn(columns: Columns, firstRow: string[]): number;
  /** The columns of a table of one sentence a row. */
  tableColumns(table: Table): { tags: number; id: number | undefined };
  /** Only gold has one. */
  clusterColumn?(columns: Columns, tags: number): number | undefined;
}

export const TOKEN_NAMES = ['tokens', 'token', 'words', 'word', 'form'];

/** The manifest's `inputs`: what is public of each sentence, in the order of the gold file. */
export interface SentenceInputs {
  lengths: number[];
  /** Absent if the gold file has no tokens. */
  checksums?: number[];
}

export function summariseTokens(tokens: string[]): Sentence['tokens'] {
  const text = tokens.join(' ');
  return { count: tokens.length, checksum: crc32(text.normalize('NFC')), text };
}

/** Names the place by line where that is enough, and otherwise by number too. */
export function addProblem(
  problems: ProblemList,
  code: string,
  { number, line, lines }: Sentence,
  message: string,
  token?: number,
): void {
  const own = token === undefined ? undefined : lines?.[token];
  if (own !== undefined) return problems.addForRow(code, own, message);
  const place = `Sentence ${counted(number)}${token === undefined ? '' : `, token ${token + 1}`}`;
  if (line !== undefined) problems.addForRow(code, line, `${place}: ${message}`);
  else problems.addForFile(code, `${place}: ${message}`);
}
