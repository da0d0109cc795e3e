/** A row's labels, as positions in the gold's `labels`. Their order and any repeats do not matter. */
export type LabelSet = readonly number[];

/** Each row has any number of the labels, or none. */
export interface LabelSetData {
  gold: { labels: readonly string[]; of: ArrayLike<LabelSet> };
  predictions: ArrayLike<LabelSet>;
}
