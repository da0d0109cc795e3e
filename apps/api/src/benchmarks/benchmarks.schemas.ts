import { BENCHMARK_STATUSES, VISIBILITIES } from '@holdout/backend';
import { quotaSchema, taskSummarySchema } from '@holdout/benchmark';
import { z } from 'zod';
import { resolutionSchema } from '../results/results.schemas.js';
import { inputsPublishedSchema } from './inputs-published.js';

const listed = z.object({
  slug: z.string(),
  title: z.string(),
  status: z.enum(BENCHMARK_STATUSES),
  visibility: z.enum(VISIBILITIES),
  createdAt: z.iso.datetime(),
});

export const phaseStateSchema = z.enum(['upcoming', 'open', 'closed']);
const feedback = z.enum(['full', 'sealed', 'blind']);

const summary = z
  .object({
    phase: z.string(),
    state: phaseStateSchema,
    feedback,
    closes: z.iso.datetime().nullable(),
    taskCount: z.int(),
    taskTypes: z.array(z.string()),
    entries: z.int().describe('On the boards of all its tracks. 0 while they are sealed.'),
  })
  .describe('Of the phase that a reader gets by default.');
export type BenchmarkSummary = z.infer<typeof summary>;

export const benchmarkListSchema = z
  .object({ total: z.int(), benchmarks: z.array(listed.extend({ summary })) })
  .meta({ id: 'BenchmarkList' });
export type BenchmarkList = z.infer<typeof benchmarkListSchema>;

export const manifestSchema = z
  .object({
    phase: z.string(),
    version: z.int(),
    seeds: z.int(),
    tasks: z.array(
      z.looseObject({
        name: z.string(),
        type: z.string(),
        size: z.int(),
        ids: z.array(z.string()).nullable().describe('Null where they are the positions from 0.'),
      }),
    ),
  })
  .meta({ id: 'Manifest' });

export const benchmarkSchema = listed
  .extend({
    description: z.string().describe('Markdown, as the organiser wrote it.'),
    downloads: z.array(z.object({ name: z.string(), bytes: z.int() })),
    canary: z.string().describe('A corpus that holds this string has taken in the public files.'),
    phases: z.array(
      z.object({
        name: z.string(),
        feedback,
        quota: quotaSchema,
        state: phaseStateSchema,
        opens: z.iso.datetime().nullable(),
        closes: z.iso.datetime().nullable(),
        inputsPublished: inputsPublishedSchema,
        final: z.enum(['last', 'best']).describe('The entry that counts if a team chose none.'),
        reveal: z.object({
          at: z.iso.datetime().nullable(),
          entries: z.enum(['final', 'all']),
          count: z.int().describe('How many there have been.'),
        }),
        version: z.int().describe('Of the test set.'),
        seeds: z.int(),
        ceiling: z.number().nullable(),
        tasks: z.array(taskSummarySchema),
        tracks: z.array(z.object({ name: z.string(), tasks: z.array(z.string()) })),
      }),
    ),
    boards: z.array(
      z.object({ phase: z.string(), track: z.string(), resolution: resolutionSchema.nullable() }),
    ),
  })
  .meta({ id: 'Benchmark' });
export type BenchmarkView = z.infer<typeof benchmarkSchema>;
