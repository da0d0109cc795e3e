import { createRequire } from 'node:module';
import { createMetric, MetricError, setPatternEngine } from '@holdout/metrics';
import type * as Re2 from 're2js';
import * as z from 'zod';

// Most tasks have no pattern, so they do not pay for loading the engine.
const load = createRequire(import.meta.url);
setPatternEngine((pattern) => (load('re2js') as typeof Re2).RE2JS.compile(pattern));

/** The task's options that say how an answer is taken from a text. Each metric may have its own. */
export const EXTRACTION = {
  extract: z
    .string({ error: 'This must be the name of a rule, or a pattern in quotes.' })
    .superRefine((extract, context) => {
      try {
        createMetric('numeric-match', { extract });
      } catch (error) {
        if (!(error instanceof MetricError)) throw error;
        context.addIssue(error.message.slice(0, 500));
      }
    })
    .optional(),
  match: z.enum(['first', 'last'], { error: 'This must be first or last.' }).optional(),
};
