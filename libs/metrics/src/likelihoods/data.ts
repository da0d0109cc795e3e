/** What the metrics need of a document's text. */
export interface DocumentSize {
  words: number;
  bytes: number;
}

export interface DocumentLikelihood {
  /** The natural logarithm of the whole document's probability. */
  logprob: number;
  /** How many tokens the model predicted. Only `token-perplexity` needs it. */
  tokens?: number;
}

/** One row is one document. */
export interface LikelihoodData {
  gold: ArrayLike<string | DocumentSize>;
  /** A bare number is the `logprob`. */
  predictions: ArrayLike<number | DocumentLikelihood>;
}
