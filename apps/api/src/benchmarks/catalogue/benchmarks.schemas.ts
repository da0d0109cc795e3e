import { quotaSchema, taskSummarySchema, TOOL_NAMES } from '@holdout/benchmark';
import {
  BENCHMARK_STATUSES,
  FEEDBACKS,
  FIELD_TYPES,
  policyOf,
  VISIBILITIES,
  type Governed,
} from '@holdout/rules';
import { z } from 'zod';
import { pastRevealSchema, recurrenceSchema } from '../reveals/past-reveals.js';
import { phaseQuery } from '../../platform/http/schemas.js';
import { warningsSchema } from '../../platform/http/schemas.js';
import { releasedResultSchema, resolutionSchema } from '../results/results.schemas.js';
import { inputsPublishedSchema } from '../phases/inputs-published.js';

const listed = z.object({
  slug: z.string(),
  title: z.string(),
  status: z.enum(BENCHMARK_STATUSES),
  visibility: z.enum(VISIBILITIES),
  createdAt: z.iso.datetime(),
});

export const phaseStateSchema = z.enum(['upcoming', 'open', 'closed']);
const feedback = z.enum(FEEDBACKS);

const part = z
  .object({
    basis: releasedResultSchema.shape.basis,
    decimals: z
      .int()
      .nullable()
      .describe('Of points. Other scores keep as many significant digits.'),
    detailed: z.boolean(),
  })
  .nullable();
const policy = z
  .object({
    live: part.describe('The scores that are shown at once. Null if none are.'),
    revealed: part.describe('The scores that a reveal shows. Null if the phase seals none.'),
  })
  .meta({ id: 'Policy', description: 'What `feedback` means, so that a client need not know.' });

export function describePolicy(phase: Governed): z.infer<typeof policy> {
  const { open, sealed } = policyOf(phase);
  const [live, revealed] = [open, sealed].map((one) =>
    one ? { basis: one.basis, decimals: one.decimals, detailed: one.isDetailed } : null,
  );
  return { live, revealed };
}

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

export const fieldSchema = z
  .object({
    name: z.string(),
    title: z.string(),
    type: z.enum(FIELD_TYPES),
    choices: z.array(z.string()).describe('Empty for text.'),
    required: z.boolean(),
    onBoard: z.boolean().describe('Otherwise only the team and organisers see the answers.'),
  })
  .meta({ id: 'Field', description: 'What the organiser asks of each submission.' });

const pageLink = z.object({
  name: z.string().describe('In its address.'),
  title: z.string(),
  file: z
    .string()
    .describe("Its file's name without the folders, by which other pages link to it."),
});

export const pageSchema = pageLink
  .extend({ text: z.string().describe('Markdown, as the organiser wrote it.') })
  .meta({ id: 'Page' });
export type PageView = z.infer<typeof pageSchema>;

export const benchmarkSchema = listed
  .extend({
    description: z.string().describe('Markdown, as the organiser wrote it.'),
    downloads: z.array(z.object({ name: z.string(), bytes: z.int() })),
    pages: z.array(pageLink).optional().describe('Absent if there are none.'),
    canary: z.string().describe('A corpus that holds this string has taken in the public files.'),
    fields: z.array(fieldSchema).optional().describe('Absent if there are none.'),
    phases: z.array(
      z.object({
        name: z.string(),
        feedback,
        policy,
        quota: quotaSchema,
        state: phaseStateSchema,
        opens: z.iso.datetime().nullable(),
        closes: z.iso.datetime().nullable(),
        inputsPublished: inputsPublishedSchema,
        final: z.enum(['last', 'best']).describe('The entry that counts if a team chose none.'),
        reveal: z.object({
          at: z.iso.datetime().nullable(),
          every: recurrenceSchema,
          due: z.iso
            .datetime()
            .nullable()
            .describe(
              'When the clock will next reveal: `at` or the end of the period, or a later deadline or extension.',
            ),
          entries: z.enum(['final', 'all']),
          count: z.int().describe('How many there have been.'),
          past: z
            .array(pastRevealSchema)
            .describe('Those that the board can be read as of, oldest first.'),
        }),
        record: z.boolean().describe('Its ranking is final, and only an organiser can change it.'),
        late: z.boolean().describe('It was closed and revealed, so a new entry would not rank.'),
        withheld: z
          .boolean()
          .describe('Its scores are not shown while another phase seals the same labels.'),
        version: z.int().describe('Of the test set.'),
        seeds: z.int(),
        ceiling: z.number().nullable(),
        tasks: z.array(taskSummarySchema),
        tracks: z.array(z.object({ name: z.string(), tasks: z.array(z.string()) })),
      }),
    ),
    warnings: warningsSchema.describe(
      'For organisers: where it does not run as its definition reads.',
    ),
    boards: z.array(
      z.object({ phase: z.string(), track: z.string(), resolution: resolutionSchema.nullable() }),
    ),
  })
  .meta({ id: 'Benchmark' });
export type BenchmarkView = z.infer<typeof benchmarkSchema>;

export const toolTaskQuery = phaseQuery.extend({
  for: z.enum(TOOL_NAMES).describe('The evaluation tool.'),
});
export type ToolTaskQuery = z.infer<typeof toolTaskQuery>;
