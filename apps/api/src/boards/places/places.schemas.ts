import { z } from 'zod';
import { scoreQuery } from '../../benchmarks/results/results.schemas.js';
import { rankRangeSchema } from '../leaderboard/leaderboard.schemas.js';

export const placeQuery = scoreQuery.omit({ sealed: true });
export type PlaceQuery = z.infer<typeof placeQuery>;

export const placeSchema = z
  .object({
    place: z
      .object({
        rank: z.int(),
        rankRange: rankRangeSchema,
        of: z.int(),
        entries: z
          .enum(['best', 'all'])
          .describe("Among each team's best if it is one of them, or else among all."),
      })
      .nullable()
      .describe('By median, on the board of its phase and track. Null if it is not there.'),
  })
  .meta({ id: 'Place' });
export type Place = z.infer<typeof placeSchema>;
