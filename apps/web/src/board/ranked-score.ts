import type { Schemas } from '@holdout/client';

/** The score that a row draws: that of the slice which the board is ranked by, or else the overall one. */
export const rankedScore = ({ sliceScore, score }: Schemas['Entry']): Schemas['Entry']['score'] =>
  sliceScore ?? score;
