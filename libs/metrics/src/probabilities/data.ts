export interface ProbabilityGold {
  labels: readonly string[];
  /** Each row's class, as a position in `labels`. */
  of: ArrayLike<number>;
  /** Of two labels, the position of the one that a lone probability is for. By default the second. */
  positive?: number;
}

/** Each row has a probability for each label, in their order, or a lone one for the positive label. */
export type Probabilities = ArrayLike<number> | ArrayLike<ArrayLike<number>>;

export interface ProbabilityData {
  gold: ProbabilityGold;
  predictions: Probabilities;
}
