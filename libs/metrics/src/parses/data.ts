/** Three columns of a word's line in CoNLL-U. */
export interface ParsedWord {
  upos: string;
  /** The number of the word that it depends on, from 1, or 0 for the root. */
  head: number;
  deprel: string;
}

/** One row is one sentence, with the same words on both sides. */
export interface ParseData {
  gold: ArrayLike<readonly ParsedWord[]>;
  predictions: ArrayLike<readonly ParsedWord[]>;
}
