/** In the order of the manifest's ids. */
export interface AnswerGold {
  answers: string[][];
  /** Each question's article, as a number from 0. */
  articles: number[];
  /** Absent if the gold file has no passages. Each is held once. */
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

/** A value for each question. */
export interface Joined<Value> {
  values: Value[];
  /** The file had no ids, so the values are in the gold file's order, not the manifest's. */
  byPosition: boolean;
}

/** `row` is the place in the file, which decides between equal odds. */
export interface Odds {
  value: number;
  row: number;
}

export interface AnswerRun {
  answers: Joined<string | Span>;
  odds?: Joined<Odds>;
  threshold?: number;
}
