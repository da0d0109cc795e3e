import { problemSchema } from '@holdout/benchmark';
import { z } from 'zod';
import { phaseQuery } from '../../platform/http/schemas.js';

const entries = z.enum(['final', 'all']);

export const revealQuery = z.strictObject({
  ...phaseQuery.shape,
  entries: entries.optional().describe("By default as the phase's definition says."),
});
export type RevealQuery = z.infer<typeof revealQuery>;

export const revealSchema = z
  .object({
    id: z.uuid(),
    phase: z.string(),
    entries,
    status: z.enum(['queued', 'running', 'revealed', 'rejected', 'failed']),
    problems: z.array(problemSchema),
    warnings: z.array(problemSchema),
  })
  .meta({ id: 'Reveal' });
export type RevealView = z.infer<typeof revealSchema>;
