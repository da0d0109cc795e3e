import { MOST_DECIMALS_OF_TABLE, TABLE_FORMATS } from '@holdout/formats';
import { z } from 'zod';
import { bomQuery } from '../../platform/http/byte-order-mark.js';
import { flag } from '../../platform/http/schemas.js';
import { comparisonQuery } from './comparisons.schemas.js';

const MOST_ENTRIES = 50;

const entry = z.string().max(300);

export const tableQuery = comparisonQuery.omit({ a: true, b: true }).extend({
  entry: z
    .union(
      [entry, z.array(entry).max(MOST_ENTRIES, `takes at most ${MOST_ENTRIES} entries`)],
      'is required',
    )
    .describe("A submission's id, or `NAME=ID` to rename its row. Repeat it for each row."),
  baseline: entry
    .optional()
    .describe('The id or name of the row that the others are tested against.'),
  spread: z
    .enum(['none', 'sd', 'interval'])
    .default('none')
    .describe('After each score: its standard deviation over seeds, or its 95% interval.'),
  metrics: z
    .string()
    .max(1000)
    .optional()
    .describe("Metrics to show beside the tasks' scores: `all`, or names with commas between."),
  merge: flag.optional().describe("Tasks that belong together share a column, as MNLI's m/mm."),
  decimals: z.coerce
    .number()
    .int()
    .min(0)
    .max(MOST_DECIMALS_OF_TABLE)
    .optional()
    .describe("By default each metric's own."),
  signatures: flag.optional().describe("Adds the metrics' signatures as notes."),
});
export type TableQuery = z.infer<typeof tableQuery>;

export const tableExportQuery = tableQuery.extend({
  format: z.enum(TABLE_FORMATS),
  ...bomQuery.shape,
});
export type TableExportQuery = z.infer<typeof tableExportQuery>;

const figure = z
  .object({
    figure: z.string().describe('The score as it is printed, or a dash.'),
    bold: z.boolean().optional().describe('It is the best of its column.'),
    mark: z.string().optional().describe('Signs that the caption explains.'),
    spread: z.string().optional(),
  })
  .meta({ id: 'Figure' });

export const paperTableSchema = z
  .object({
    header: z.array(z.string()),
    subheader: z.array(z.string()).optional().describe("Each column's metric, or an empty string."),
    rows: z
      .array(z.array(z.union([z.string(), figure, z.array(figure)])))
      .describe(
        "A system's name, and then a figure for each column, or several where tasks share one.",
      ),
    caption: z.string().optional(),
    notes: z.array(z.string()).optional(),
  })
  .meta({ id: 'PaperTable' });
export type PaperTableView = z.infer<typeof paperTableSchema>;
