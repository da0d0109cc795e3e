/** The text that a row should have, or one or more that would each do. */
export type References = string | readonly string[];

/** A row is one segment: a sentence of a translation, or a whole summary. */
export interface TextData {
  gold: ArrayLike<References>;
  predictions: ArrayLike<string>;
}
