/** What the rest of Holdout knows of tasks that an organiser's program scores. */
import type { Runner } from '@holdout/sandbox';
import * as z from 'zod';

export const CONVENTIONS = ['codabench', 'evalai'] as const;

export const programRulesSchema = z
  .object({
    convention: z
      .enum(CONVENTIONS)
      .describe('A `codabench` program gets a folder of files, and an `evalai` one a single file.'),
    environment: z.string().optional(),
    image: z.string().optional().describe('The container image that the program was written for.'),
    showErrors: z.boolean().describe('Under full feedback, a team reads why its file was refused.'),
  })
  .describe("The organiser's own program scores this task.");
export type ProgramRules = z.infer<typeof programRulesSchema>;

export const rowRulesSchema = z
  .object({
    id: z
      .union([z.string(), z.int()])
      .describe("The predictions' column of ids: its name, or its position from 0."),
  })
  .describe(
    "A program's predictions have a row for each example. Without this key its scores have no " +
      'interval, and the size of the task is unknown and given as 0.',
  );
export type RowRules = z.infer<typeof rowRulesSchema>;

/** Where a program lies and how to start it. None of this is public. */
export interface ProgramFiles {
  path: string;
  command?: string;
  /** The path of one run's predictions, on which a push tries the program. */
  sample?: string;
  /** EvalAI's `phase_codename`. */
  phase?: string;
  /** The split of EvalAI's result that holds the metrics. */
  split?: string;
}

/** What one run of a program printed. It may quote the labels, so it is for organisers only. */
export const programLogSchema = z.object({
  task: z.string(),
  seed: z.string(),
  rows: z.string().describe('Which rows the program was given, in words.'),
  exitCode: z.int().nullable().describe('Null if the program was killed.'),
  exceeded: z
    .object({ limit: z.enum(['time', 'memory', 'processes', 'disk', 'output']), value: z.string() })
    .optional()
    .describe('The limit that ended the run.'),
  stdout: z.string(),
  stderr: z.string(),
  error: z.string().optional().describe('Why the run gave no score. Absent if it gave one.'),
  message: z
    .string()
    .optional()
    .describe(
      'With `showErrors`, why this run refused the submission. The team may read it under full feedback.',
    ),
});
export type ProgramLog = z.infer<typeof programLogSchema>;

export interface ProgramOptions {
  /** Runs organisers' programs. Its `SandboxError` reaches the caller. */
  runner?: Runner;
  /** Once programs have run for this long, no more are started for intervals. The scores stand. */
  programMilliseconds?: number;
}

/** A task's definition, manifest or summary. */
interface MayHaveProgram {
  program?: Pick<ProgramRules, 'environment' | 'image'>;
}

export const usesPrograms = (tasks: readonly MayHaveProgram[]): boolean =>
  tasks.some(({ program }) => program !== undefined);

/** The environment and image that each of these tasks' programs asks for, without repeats. */
export function programNeeds(
  tasks: readonly MayHaveProgram[],
): Pick<ProgramRules, 'environment' | 'image'>[] {
  const needs = tasks.flatMap(({ program }) =>
    program ? { environment: program.environment, image: program.image } : [],
  );
  return [...new Map(needs.map((need) => [JSON.stringify(need), need])).values()];
}
