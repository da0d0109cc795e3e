/** What a paper's table is made from, whether the scores come from a server or from files. */
import { quote, quoteSome } from '../../problems/wording.js';
import type { Precision } from '../format-score.js';
import type { MarkedScore } from '../format-unreliable.js';
import type { ScoreColumn, Statistic, TableTask } from '../score-columns.js';
import type { ScoredSystem, Spread, TableScore } from '../score-table.js';

export interface PaperTask extends TableTask {
  countsAs?: string;
  selfReported?: true;
  metrics: (TableTask['metrics'][number] & { signature: string })[];
}

export interface PaperScore extends TableScore, MarkedScore {
  /** Absent where a feedback policy withholds each run's score. */
  seeds?: unknown[];
  seedVarianceIncluded: boolean;
}

export interface PaperTest extends MarkedScore {
  interval: readonly number[];
  p: number;
  significant: boolean;
}

export interface PaperSystem extends ScoredSystem<PaperScore> {
  name: string;
  /** It was sent after the final ranking was revealed. */
  late?: boolean;
  /** Its paired tests against the baseline. */
  tests?: { suite?: PaperTest; tasks: Record<string, PaperTest> };
}

/** Which test set some scores are of, and how they may be read. */
export interface TestSetFacts {
  title: string;
  phase: string;
  track: string;
  /** Of the test set, where there has been more than one. */
  version?: number;
  basis: 'all' | 'public' | 'private';
  provisional?: boolean;
  /** An organiser's look at scores that are not released. */
  unsealed?: boolean;
  /** How many the benchmark asks for. */
  seeds: number;
  /** Of the track. */
  tasks: PaperTask[];
  precision: Precision;
}

export interface Paper extends TestSetFacts {
  systems: PaperSystem[];
  /** The name of the system that the others were tested against. */
  baseline?: string;
}

export interface PaperOptions {
  statistic: Statistic;
  spread?: Spread;
  /** `all`, or the names of metrics to show beside the tasks' scores, with commas between. */
  metrics?: string;
  /** Whether tasks that belong together share a column, as MNLI's m/mm. */
  merge?: boolean;
  decimals?: number;
  signatures?: boolean;
}

export const MOST_DECIMALS_OF_TABLE = 9;

export const unknownBaseline = (baseline: string, names: string[]): string =>
  `The baseline ${quote(baseline)} is no row of the table. Choose one of ${quoteSome(names, 12)}.`;

export const MARKS = { significant: '*', fewerSeeds: '†', unreliable: '‡' };

/** Only the overall score and the tasks' own are tested. */
export function testIn(
  { tests }: PaperSystem,
  { task, metric }: ScoreColumn,
): PaperTest | undefined {
  if (!tests || metric !== undefined) return undefined;
  if (task === undefined) return tests.suite;
  return Object.hasOwn(tests.tasks, task) ? tests.tasks[task] : undefined;
}

export const averagedTasks = ({ tasks }: Pick<Paper, 'tasks'>): PaperTask[] =>
  tasks.filter(({ weight }) => weight > 0);

/** The seeds behind a column's score. An average has as few as the least finished of its tasks. */
export function seedsIn(
  paper: Paper,
  { tasks }: PaperSystem,
  { task }: Pick<ScoreColumn, 'task'>,
): number {
  const names = task === undefined ? averagedTasks(paper).map(({ name }) => name) : [task];
  const seedsOf = (name: string): number =>
    Object.hasOwn(tasks, name) ? (tasks[name].score.seeds?.length ?? paper.seeds) : 0;
  return Math.min(...names.map(seedsOf));
}
