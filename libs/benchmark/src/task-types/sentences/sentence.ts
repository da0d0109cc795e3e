import { crc32 } from 'node:zlib';
import { counted, type ProblemList } from '@holdout/formats';

/** A sentence as a file has it. */
export interface Sentence {
  /** From 1, in the file. */
  number: number;
  id?: string;
  line?: number;
  /** Of each token, where each has its own. */
  lines?: number[];
  tags: string[];
  tokens?: string[];
}

/** The manifest's `inputs`: what is public of each sentence, in the order of the gold file. */
export interface SentenceInputs {
  lengths: number[];
  /** Absent if the gold file has no tokens. */
  checksums?: number[];
}

export const checksumOf = (tokens: string[]): number => crc32(tokens.join(' ').normalize('NFC'));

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
