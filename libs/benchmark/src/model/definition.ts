import type { OptionValue } from '@holdout/metrics';
import type { Feedback, Field, Recurrence } from '@holdout/rules';
import * as z from 'zod';
import type { NamedFormat } from './named-format.js';
import type { ProgramFiles, ProgramRules, RowRules } from './program.js';
import type { SliceColumn } from './slices.js';

/** A `benchmark.yaml` with presets and defaults filled in. It is plain JSON. */
export interface Definition {
  slug: string;
  title: string;
  /** Markdown. */
  description: string;
  /** `status` and `visibility` are absent unless the definition sets them. */
  status?: 'draft' | 'published' | 'archived';
  visibility?: 'public' | 'invitation';
  /** Paths of public files. Their base names differ. */
  downloads: string[];
  /** Absent if there are none. */
  pages?: PageDefinition[];
  /** A marker to put in the public files. Finding it in a corpus shows that they were crawled. */
  canary: string;
  /** What the organiser asks of each submission. Absent if nothing. It is no part of a test set. */
  fields?: Field[];
  phases: PhaseDefinition[];
  tracks: TrackDefinition[];
}

/** A Markdown file that is shown beside the board. */
export interface PageDefinition {
  /** In its address. */
  name: string;
  title: string;
  file: string;
}

export const MOST_PAGES = 10;
export const MOST_PAGE_BYTES = 100_000;

export interface PhaseDefinition {
  name: string;
  feedback: Feedback;
  /** Instants are ISO 8601 in UTC, with milliseconds, and so compare as text. */
  opens: string | null;
  closes: string | null;
  /** The entry that counts if a team chose none. */
  final: 'last' | 'best';
  reveal: { at: string | null; every?: Recurrence; entries: 'final' | 'all' };
  seeds: number;
  quota: Quota;
  /** The score at which the organiser calls the benchmark solved. It is no part of the test set. */
  ceiling: number | null;
  /** The path of a table of examples that are not scored. */
  leaveOut?: string;
  /** The day when the test inputs became public. */
  inputsPublished?: string;
  tasks: TaskDefinition[];
}

export interface TrackDefinition {
  name: string;
  tasks: string[];
}

/** How many scored submissions one team may make. A missing key means no limit. */
export const quotaSchema = z.object({
  perDay: z.int().positive().optional(),
  perMonth: z.int().positive().optional(),
  total: z.int().positive().optional(),
});
export type Quota = z.infer<typeof quotaSchema>;

export interface MetricSpec {
  /** The metric's key in results. */
  name: string;
  id: string;
  /** Every option, with defaults filled in. */
  options: Record<string, OptionValue>;
  /** False for a metric under `report`. */
  averaged: boolean;
}

/** How a task is checked and scored. All of it is public. */
export interface TaskRules {
  name: string;
  type: string;
  metrics: MetricSpec[];
  weight: number;
  countsAs?: string;
  /** A submission may leave the task out. */
  optional: boolean;
  /** Other names of the task, in paths. */
  aliases: string[];
  /** File names that mean this task. */
  files: string[];
  predictions?: NamedFormat;
  /** The path to the examples within each JSON object, as in `passage.questions.answers`. */
  nested?: string;
  labels?: string[];
  /** Pairs of another spelling and the label that it means. */
  labelAliases?: [string, string][];
  /** The label that a lone probability is for. Only a task that takes probabilities has it. */
  positive?: string;
  /** The lowest and highest value of a numeric label. */
  range?: [number, number];
  program?: ProgramRules;
  rows?: RowRules;
  /** A slice column: the task's score is the plain mean of that column's slices. */
  averageOver?: string;
  /** Settings of the task's type, defaults included. */
  options?: Record<string, unknown>;
  /** Row counts of the data set's published splits, used to recognise a file made for the wrong one. */
  knownSizes?: { dev?: number; test?: number; olderRelease?: number };
}

/** How a preset's data set lays out its own gold files. */
export interface GoldLayout {
  /** The label's column in the original file, if it is not named `label`. */
  labelName?: string;
  /** The column positions in an original file that has no header. */
  headerless?: { width: number; label: number; text?: number[] };
  /**
   * The text columns of each form of the data set. The first form names the fields. If it has one
   * field, another form's columns are joined into it.
   */
  textNames?: string[][];
  /** The labels that class numbers stand for in the data set's Hugging Face export. */
  exportedClasses?: string[];
  /** The original numbers those classes from 1, and the export from 0. */
  originalCountsFromOne?: true;
}

/** Where the gold lies and how to read it. None of this is kept in the test set. */
export interface GoldFiles {
  paths: string[];
  /** Header names, or positions from 0. */
  columns: Partial<
    Record<'id' | 'label' | 'document' | 'cluster' | 'group' | 'split', string | number>
  >;
  slices?: SliceColumn[];
  header?: boolean;
  /** Rows with one of these labels keep their ids but are not scored. */
  ignoreLabels: string[];
  layout?: GoldLayout;
  program?: ProgramFiles;
  /** The file in a program's gold folder that has the rows. */
  rowsFile?: string;
}

/** The files and columns that only a leakage audit reads. None of this is kept in the test set. */
export interface AuditFiles {
  train: string[];
  validation: string[];
  /** The test examples' text, where the gold file has none. */
  inputs?: string;
  /** Header names, or positions from 0. */
  text?: (string | number)[];
  time?: string | number;
  symmetric: boolean;
  dateOrder?: 'day-first' | 'month-first';
}

export interface TaskDefinition extends TaskRules {
  gold: GoldFiles;
  audit: AuditFiles;
}

/** The gold paths as the definition writes them, with those of `leaveOut`, without repeats. */
export function goldPaths({ phases }: Definition): string[] {
  const paths = phases.flatMap(({ tasks, leaveOut }) => [
    ...tasks.flatMap(({ gold }) => gold.paths),
    ...(leaveOut === undefined ? [] : [leaveOut]),
  ]);
  return [...new Set(paths)];
}

export const pagePaths = ({ pages = [] }: Pick<Definition, 'pages'>): string[] =>
  pages.map(({ file }) => file);

/** The paths of programs and their samples. Unlike gold, one may be a download too. */
export function programPaths({ phases }: Pick<Definition, 'phases'>): string[] {
  const paths = phases.flatMap(({ tasks }) =>
    tasks.flatMap(({ gold: { program } }) => [program?.path ?? [], program?.sample ?? []].flat()),
  );
  return [...new Set(paths)];
}

/** The paths that only an audit reads. One may be a download too, or another phase's gold. */
export function auditPaths({ phases }: Pick<Definition, 'phases'>): string[] {
  const paths = phases.flatMap(({ tasks }) =>
    tasks.flatMap(({ audit }) => [...audit.train, ...audit.validation, audit.inputs ?? []].flat()),
  );
  return [...new Set(paths)];
}
