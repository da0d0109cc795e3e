import { comparisonSchema, sliceGapsSchema } from '@holdout/benchmark';
import { TABLE_FORMATS } from '@holdout/formats';
import { z } from 'zod';
import { bomQuery } from '../../platform/http/byte-order-mark.js';
import { scoreQuery, releasedResultSchema } from '../../benchmarks/results/results.schemas.js';

const statistic = z.enum(['median', 'mean']);

export const comparisonQuery = z.object({
  a: z.string('is required').describe("A submission's id."),
  b: z.string('is required').describe('The submission to subtract.'),
  statistic: statistic.default('median').describe('Over the seeds.'),
  ...scoreQuery.shape,
});
export type ComparisonQuery = z.infer<typeof comparisonQuery>;

export const comparisonExportQuery = comparisonQuery.extend({
  format: z.enum(TABLE_FORMATS),
  ...bomQuery.shape,
});
export type ComparisonExportQuery = z.infer<typeof comparisonExportQuery>;

const { version, basis, ownUnits, precision } = releasedResultSchema.shape;
const side = z.object({
  id: z.uuid(),
  name: z.string(),
  team: z.string().describe("The team's name, as the public sees it."),
  late: z.boolean().describe('It came after the closed phase was revealed, and is on no board.'),
  trainedAfterInputs: z
    .boolean()
    .describe('Its declared training cut-off is after the test inputs were published.'),
});

export const comparisonViewSchema = z
  .object({
    a: side,
    b: side,
    statistic,
    version,
    basis,
    ownUnits,
    precision,
    ...comparisonSchema.shape,
    sliceGaps: sliceGapsSchema,
  })
  .meta({ id: 'Comparison' });
export type ComparisonView = z.infer<typeof comparisonViewSchema>;
