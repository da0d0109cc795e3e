import { RECURRENCES, type PhaseState } from '@holdout/rules';
import { z } from 'zod';

export const recurrenceSchema = z
  .enum(RECURRENCES)
  .nullable()
  .describe('The schedule: each period ends with a reveal of its final entries.');

export const pastRevealSchema = z
  .object({
    number: z.int().describe('From 1. It is the `reveal` that reads the board as of this one.'),
    at: z.iso.datetime().describe('It took the entries received up to this time.'),
  })
  .meta({ id: 'PastReveal' });
export type PastReveal = z.infer<typeof pastRevealSchema>;

/** The reveals that a board can be read as of, oldest first. */
export const pastReveals = ({ revealTimes }: Pick<PhaseState, 'revealTimes'>): PastReveal[] =>
  revealTimes.flatMap((time, at) => (time ? { number: at + 1, at: time.toISOString() } : []));

/** The SQL condition for a submission `s` whose reveal gave its team a score. */
export const COUNTS_AS_REVEAL = `s.revealed_in IS NOT NULL AND NOT s.is_baseline
  AND EXISTS (SELECT FROM evaluations WHERE submission_id = s.id AND status = 'scored')`;
