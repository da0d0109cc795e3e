import { crc32 } from 'node:zlib';
import { counted, type Limits, type ProblemList, type Table } from '@holdout/formats';
import type { SliceCells } from '../../model/index.js';
import type { Columns } from '../../readers/columns.js';
import type { SliceReader } from '../../readers/slices.js';

/** A sentence as read from a file. */
export interface Sentence {
  /** Its position in the file, from 1. */
  number: number;
  id?: string;
  /** Its cell in the column of clusters, or else the number of its CoNLL document. */
  cluster?: string;
  slices?: SliceCells;
  line?: number;
  /** Each token's line, in a file of one token a line. */
  lines?: number[];
  tags: string[];
  tokens?: { count: number; checksum: number; text: string };
}

/** The parts of reading sentences that differ between gold and predictions. */
export interface SentenceFormat {
  limits: Limits;
  /** Header names of the columns of tags and ids. */
  names: string[];
  header?: boolean;
  isTag: (cell: string) => boolean;
  /** The column of tags in a file of one token a line. `firstRows` reads the start of the file. */
  conllColumn(columns: Columns, firstRows: () => string[][]): number;
  /** The columns of a table of one sentence a row. */
  tableColumns(table: Table): { tags: number; id: number | undefined };
  /** Finds the column of clusters, which only gold files have. */
  clusterColumn?(columns: Columns, tags: number): number | undefined;
  /** Finds the columns of slices, which only gold files have. */
  sliceReader?(columns: Columns, taken: { id?: number; label: number }): SliceReader | undefined;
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

/** Reports a problem at its token's line, or else with the numbers of the sentence and the token. */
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
