import * as z from 'zod';
import {
  type Manifest,
  namedFormatSchema,
  programRulesSchema,
  resultSchema,
  rowRulesSchema,
  selfReportedSchema,
  tasksOfTrack,
  type TrackDefinition,
} from '../model/index.js';
import { describeFormat } from '../readers/tables/named-table.js';
import { metricOf, typeOf, unitsOf } from '../task-types/registry.js';

export const taskSummarySchema = z.object({
  name: z.string(),
  type: z.string(),
  size: z.int(),
  weight: z.number(),
  countsAs: z.string().optional(),
  optional: z.boolean().describe('A submission may leave the task out.'),
  aliases: z.array(z.string()).describe('Other names of the task, in paths.'),
  files: z.array(z.string()).describe('File names that mean this task.'),
  predictions: namedFormatSchema.optional(),
  format: z.string().optional().describe('What `predictions` says, as a sentence.'),
  labels: z.array(z.string()).optional(),
  selfReported: selfReportedSchema,
  ownUnits: resultSchema.shape.ownUnits,
  readsLogs: z.literal(true).optional().describe('The log of an evaluation tool can be submitted.'),
  program: programRulesSchema.optional(),
  rows: rowRulesSchema.optional(),
  slices: z.array(z.string()).optional().describe('The names of the columns that slice the task.'),
  averageOver: z
    .string()
    .optional()
    .describe("One of `slices`: the task's score is the plain mean of that column's slices."),
  metrics: z.array(
    z.object({
      name: z.string(),
      id: z.string(),
      averaged: z.boolean().describe("Whether it is part of the task's score."),
      direction: z.enum(['higher', 'lower']),
      signature: z.string(),
      range: z
        .array(z.number())
        .optional()
        .describe("The lowest and highest score of a program's metric, if it declares them."),
      decimals: z
        .int()
        .optional()
        .describe("Those to show of a program's metric, if it declares them."),
    }),
  ),
});
export type TaskSummary = z.infer<typeof taskSummarySchema>;

/** The manifest's tasks without their ids, small enough for any page. */
export function summariseTasks({ tasks }: Pick<Manifest, 'tasks'>): TaskSummary[] {
  return tasks.map((task) =>
    taskSummarySchema.parse({
      ...task,
      ...(task.predictions && { format: describeFormat(task) }),
      ...unitsOf(task),
      selfReported: typeOf(task).selfReported,
      ...(typeOf(task).fromLog && { readsLogs: true }),
      metrics: task.metrics.map((spec) => {
        const { direction, signature, range, scale } = metricOf(task, spec);
        const { decimals } = spec.options;
        const isDeclared = task.program && range.every(Number.isFinite);
        const declared = isDeclared && { range: range.map((end) => end * scale) };
        return {
          ...spec,
          direction,
          signature,
          ...declared,
          ...(task.program && decimals !== undefined && { decimals }),
        };
      }),
    }),
  );
}

/** Which of a track's scores are better. A definition cannot average opposite directions. */
export function suiteDirection(tasks: TaskSummary[], track: TrackDefinition): 'higher' | 'lower' {
  const entered = tasksOfTrack(tasks, track);
  const counted = entered.find(({ weight }) => weight > 0) ?? entered.at(0);
  const metric = counted?.metrics.find(({ averaged }) => averaged);
  if (!metric) throw new Error(`The track "${track.name}" has none of these tasks.`);
  return metric.direction;
}
