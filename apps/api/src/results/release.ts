import type { Evaluation, Phase } from '@holdout/backend';
import { resultSchema } from '@holdout/benchmark';
import type { Problem } from '@holdout/formats';
import { z } from 'zod';

export const releasedResultSchema = resultSchema
  .extend({ version: z.int().describe('Of the test set.') })
  .meta({ id: 'Result' });

export interface Released {
  result: z.infer<typeof releasedResultSchema> | null;
  warnings: Problem[];
}

/** Applies the feedback policy. Whatever depends on the labels leaves the server through here. */
export function release(
  { feedback }: Phase,
  version: number,
  { result, warnings }: Pick<Evaluation, 'result' | 'warnings'>,
): Released {
  switch (feedback) {
    case 'full':
      return { result: result && { version, ...result }, warnings };
  }
}
