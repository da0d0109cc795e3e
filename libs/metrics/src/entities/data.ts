/** One row is one sentence, with a tag such as `B-PER` for each token. */
export interface EntityData {
  /** A position whose gold is -100 is dropped, with whatever is predicted there. */
  gold: ArrayLike<readonly (string | number)[]>;
  predictions: ArrayLike<readonly (string | number)[]>;
}

/** How tags mark where an entity starts and ends. */
export type TagScheme = 'IOB2' | 'IOB1' | 'IOE2' | 'IOBES' | 'BILOU';

export interface Entity {
  /** The entity's type, or `_` if its tags have none. */
  type: string;
  start: number;
  /** The position after its last token. */
  end: number;
}

export interface EntityTypeScores {
  type: string;
  precision: number;
  recall: number;
  f1: number;
  /** Entities in the gold. */
  support: number;
  predicted: number;
}
