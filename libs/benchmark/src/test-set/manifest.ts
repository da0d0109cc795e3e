import { createMetric } from '@holdout/metrics';
import { z } from 'zod';
import type { TaskRules, TrackDefinition } from '../definition/definition.js';
import { selfReportedSchema } from '../submission/result.js';
import { typeOf } from '../task-types/registry.js';

/** What anyone may know of a test set. Nothing in it follows from the gold labels. Plain JSON. */
export interface Manifest {
  seeds: number;
  tasks: TaskManifest[];
}

export interface TaskManifest extends TaskRules {
  /** Examples, those left out of scoring included. */
  size: number;
  /** In an order that tells nothing of the labels. Null where they are the positions from 0. */
  ids: string[] | null;
  /** What else the task's type must know of the public inputs to check a file, such as lengths. */
  inputs?: unknown;
}

export const idOf = ({ ids }: TaskManifest, row: number): string => ids?.[row] ?? String(row);

export const taskSummarySchema = z.object({
  name: z.string(),
  type: z.string(),
  size: z.int(),
  weight: z.number(),
  countsAs: z.string().optional(),
  optional: z.boolean().describe('A submission may leave the task out.'),
  aliases: z.array(z.string()).describe('Other names of the task, in paths.'),
  files: z.array(z.string()).describe('File names that mean this task.'),
  labels: z.array(z.string()).optional(),
  selfReported: selfReportedSchema,
  metrics: z.array(
    z.object({
      name: z.string(),
      id: z.string(),
      averaged: z.boolean().describe("Whether it is part of the task's score."),
      direction: z.enum(['higher', 'lower']),
      signature: z.string(),
    }),
  ),
});
export type TaskSummary = z.infer<typeof taskSummarySchema>;

/** The manifest's tasks without their ids, small enough for any page. */
export function summariseTasks({ tasks }: Manifest): TaskSummary[] {
  return tasks.map((task) =>
    taskSummarySchema.parse({
      ...task,
      selfReported: typeOf(task).selfReported,
      metrics: task.metrics.map((spec) => {
        const { direction, signature } = createMetric(spec.id, spec.options);
        return { ...spec, direction, signature };
      }),
    }),
  );
}

export function tasksOfTrack<Task extends { name: string }>(
  tasks: Task[],
  track: TrackDefinition,
): Task[] {
  return tasks.filter(({ name }) => track.tasks.includes(name));
}

/** Which of a track's scores are better. A definition cannot average opposite directions. */
export function suiteDirection(tasks: TaskSummary[], track: TrackDefinition): 'higher' | 'lower' {
  const entered = tasksOfTrack(tasks, track);
  const counted = entered.find(({ weight }) => weight > 0) ?? entered.at(0);
  const metric = counted?.metrics.find(({ averaged }) => averaged);
  if (!metric) throw new Error(`The track "${track.name}" has none of these tasks.`);
  return metric.direction;
}
