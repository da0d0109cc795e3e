import type { Evaluation, Phase } from '@holdout/backend';
import { resultSchema } from '@holdout/benchmark';
import type { Problem } from '@holdout/formats';
import { z } from 'zod';

/** Applies the feedback policy. Whatever depends on the labels leaves the server through here. */
export function release<Figures>({ feedback }: Phase, figures: Figures): Figures {
  switch (feedback) {
    case 'full':
      return figures;
  }
}

export const releasedResultSchema = resultSchema
  .extend({ version: z.int().describe('Of the test set.') })
  .meta({ id: 'Result' });

export function releaseEvaluation(
  phase: Phase,
  version: number,
  evaluation: Pick<Evaluation, 'result' | 'warnings' | 'findings'>,
): { result: z.infer<typeof releasedResultSchema> | null; warnings: Problem[] } {
  const { result, findings } = release(phase, evaluation);
  return {
    result: result && { version, ...result },
    warnings: [...evaluation.warnings, ...findings],
  };
}

export const resolutionSchema = z
  .object({
    topUnresolved: z
      .boolean()
      .nullable()
      .describe('The first and fifth teams are not distinguishable. Null below five teams.'),
    nearCeiling: z.boolean().nullable().describe("The leader's interval reaches the ceiling."),
    saturated: z.boolean().nullable().describe('Both of those.'),
    detectableGap: z
      .number()
      .nullable()
      .describe('The smallest gap between leaders that a paired test finds. Null below two teams.'),
  })
  .meta({ id: 'Resolution' });
