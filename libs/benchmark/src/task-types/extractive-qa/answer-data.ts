import type { Joined } from '../../readers/tables/join.js';

/** A task's answers and passages, in the order of the manifest's ids. */
export interface AnswerGold {
  answers: string[][];
  /** Each question's article, as a number from 0. */
  articles: number[];
  /** The distinct passages, and each question's. Absent if the gold file has none. */
  passages?: { texts: string[]; of: number[] };
  /** Each id's row in the gold file. It is secret: SQuAD lists unanswerable questions last. */
  fileRows: number[];
}

export type SpanUnit = 'character' | 'token';

/** The manifest's `inputs`: how long each question's passage is. */
export type PassageLengths = Record<SpanUnit, number[]>;

/** `end` is the position after the last character or token. */
export interface Span {
  unit: SpanUnit;
  start: number;
  end: number;
}

/** A question's no-answer odds. `row` is its place in the file, which breaks ties. */
export interface Odds {
  value: number;
  row: number;
}

export interface AnswerRun {
  answers: Joined<(string | Span)[]>;
  odds?: Joined<Odds[]>;
  threshold?: number;
}
