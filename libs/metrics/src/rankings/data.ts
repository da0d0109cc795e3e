import type { RankedLines } from './ranked-lines.js';

/** A number for each document, by its id. */
export type DocumentValues = ReadonlyMap<string, number> | Readonly<Record<string, number>>;

/** One row is one query. */
export interface RankingData {
  /** The judged documents' grades. A fraction is cut off, and a negative grade means unjudged. */
  gold: ArrayLike<DocumentValues>;
  /** Document ids, best first, or the documents' scores. Empty for a query that the run lacks. */
  predictions: ArrayLike<readonly string[] | DocumentValues | RankedLines>;
}
