import { createMetric } from '@holdout/metrics';
import type {
  Basis,
  Breakdown,
  Finding,
  Manifest,
  Measured,
  MeasureRequest,
  MetricSpec,
  ScoredTask,
  Scorer,
  SliceRows,
  TaskManifest,
} from '../model/index.js';
import { typeOf } from '../task-types/registry.js';
import { type Clusters, type HiddenRows, PUBLIC, type SplitMask } from './hidden-rows.js';
import type { Slice } from './slices.js';

/** Stored test sets must always open: raise this for a new layout, and keep reading the old ones. */
const FORMAT = 1;

/** Each list has an item for each of the manifest's tasks. An optional one is absent if no task needs it. */
interface Stored {
  format: number;
  manifest: Manifest;
  gold: unknown[];
  clusters?: (Clusters | null)[];
  sides?: (SplitMask | null)[];
  leftOut?: number[][];
  slices?: Slice[][];
}

/** All that is secret about one task. */
export interface TaskSecrets {
  /** What the task's type made of the gold file. */
  gold: unknown;
  clusters: Clusters | null;
  split: SplitMask | null;
  slices: Slice[];
  /** The rows that are not scored, in order. */
  leftOut: Set<number>;
}

/** A manifest with its hidden labels. They are in private fields, so logging one shows none. */
export class TestSet {
  readonly #tasks: TaskSecrets[];
  readonly #scorers = new Map<MetricSpec, Partial<Record<Basis, Scorer>>>();
  readonly #restricted = new Map<TaskManifest, Partial<Record<Basis, unknown>>>();

  /** `tasks` are in the manifest's order. */
  constructor(
    readonly manifest: Manifest,
    tasks: TaskSecrets[],
  ) {
    this.#tasks = tasks;
  }

  /** A copy that also leaves these rows out of scoring. */
  without(rows: Map<TaskManifest, number[]>): TestSet {
    const tasks = this.manifest.tasks.map((task) => {
      const leftOut = [...this.#of(task).leftOut, ...(rows.get(task) ?? [])];
      return { ...this.#of(task), leftOut: new Set(leftOut.sort((a, b) => a - b)) };
    });
    return new TestSet(this.manifest, tasks);
  }

  isLeftOut(task: TaskManifest, row: number): boolean {
    return this.#of(task).leftOut.has(row);
  }

  /** The number of examples left out, for each task that has any. */
  leftOut(): Record<string, number> {
    const { tasks } = this.manifest;
    const counts = tasks.map((task) => [task.name, this.#of(task).leftOut.size] as const);
    return Object.fromEntries(counts.filter(([, count]) => count > 0));
  }

  hasBasis(task: TaskManifest, basis: Basis): boolean {
    return basis === 'all' || Boolean(this.#of(task).split);
  }

  /** A scorer is prepared on first use and cached. `task` and `spec` must be this manifest's objects. */
  scorer(task: TaskManifest, spec: MetricSpec, basis: Basis = 'all'): Scorer {
    const type = typeOf(task);
    if (!type.prepare) throw new Error(`The task "${task.name}" has none of Holdout's metrics.`);
    const rows = type.restrict ? basis : 'all';
    const kept = this.#scorers.get(spec) ?? {};
    this.#scorers.set(spec, kept);
    kept[rows] ??= type.prepare(
      task,
      this.#goldOf(task, rows),
      createMetric(spec.id, spec.options, type.takes),
    );
    return kept[rows];
  }

  /** Scores runs by the type's own metrics. */
  measure(request: Omit<MeasureRequest, 'gold'>): Promise<Measured> {
    const type = typeOf(request.task);
    if (!type.measure)
      throw new Error(`The task "${request.task.name}" has no metrics of its own.`);
    return type.measure({ ...request, gold: this.#goldOf(request.task) });
  }

  /** Each row's cluster, or -1 where it is not scored on this basis. Keep it as secret as the labels. */
  units(task: TaskManifest, basis: Basis = 'all'): Int32Array {
    const units = this.#unitsOf(task, basis);
    if (task.averageOver === undefined) return units;
    const inSlices = new Int32Array(units.length).fill(-1);
    for (const { column, rows } of this.#of(task).slices) {
      if (column === task.averageOver) for (const row of rows) inSlices[row] = units[row];
    }
    return inSlices;
  }

  /** The slices that have a row to score on this basis, with those rows and their clusters. */
  slices(task: TaskManifest, basis: Basis = 'all'): SliceRows[] {
    const units = this.#unitsOf(task, basis);
    return this.#of(task).slices.flatMap((slice) => {
      const rows = new Int32Array(slice.rows.filter((row) => units[row] >= 0));
      return rows.length > 0 ? { ...slice, rows, units: rows.map((row) => units[row]) } : [];
    });
  }

  #unitsOf(task: TaskManifest, basis: Basis): Int32Array {
    const own = typeOf(task).units?.(task, this.#goldOf(task));
    const { clusters } = this.#of(task);
    const isKept = this.#rowsOf(task, basis);
    const units = new Int32Array(task.size);
    for (let row = 0; row < units.length; row++) {
      const unit = own ? own[row] : row;
      units[row] = unit === -1 || !isKept(row) ? -1 : (clusters?.of[row] ?? unit);
    }
    return units;
  }

  /** A task's rows in a form for comparing test sets. The labels are in the clear. */
  hiddenRows(task: TaskManifest): HiddenRows {
    const { gold, clusters, split } = this.#of(task);
    const { names, ...examples } = typeOf(task).examples(task, gold);
    return { ...examples, task: task.name, names: names ?? task.ids, clusters, split };
  }

  /** The files that the task's type keeps whole. They are in the clear. */
  keptFiles(task: TaskManifest): { path: string; bytes: Uint8Array }[] {
    return typeOf(task).keptFiles?.(this.#of(task).gold) ?? [];
  }

  /** What a run predicts for each row, if the task's type needs the gold's layout to tell. */
  predicted(task: TaskManifest, predictions: unknown): Int32Array | unknown[] | undefined {
    return typeOf(task).predicted?.(this.#goldOf(task), predictions);
  }

  breakdown(task: TaskManifest, predictions: unknown, offline: boolean): Breakdown[] {
    const scope = { offline, isKept: this.#rowsOf(task, 'all') };
    return typeOf(task).breakdown?.(task, this.#goldOf(task), predictions, scope) ?? [];
  }

  /** The findings that are particular to the task's type. */
  findings(scored: ScoredTask): Finding[] {
    return typeOf(scored.task).findings?.(scored, this.#goldOf(scored.task, scored.basis)) ?? [];
  }

  encode(): Buffer {
    const tasks = this.#tasks;
    const gold = tasks.map((task) => task.gold);
    const stored: Stored = { format: FORMAT, manifest: this.manifest, gold };
    if (tasks.some(({ clusters }) => clusters)) stored.clusters = tasks.map((one) => one.clusters);
    if (tasks.some(({ split }) => split)) stored.sides = tasks.map((one) => one.split);
    if (tasks.some(({ leftOut }) => leftOut.size > 0)) {
      stored.leftOut = tasks.map((one) => [...one.leftOut]);
    }
    if (tasks.some(({ slices }) => slices.length > 0))
      stored.slices = tasks.map((one) => one.slices);
    return Buffer.from(JSON.stringify(stored, sortKeys));
  }

  #goldOf(task: TaskManifest, basis: Basis = 'all'): unknown {
    const { gold, leftOut } = this.#of(task);
    if (basis === 'all' && leftOut.size === 0) return gold;
    const kept = this.#restricted.get(task) ?? {};
    this.#restricted.set(task, kept);
    return (kept[basis] ??= typeOf(task).restrict?.(gold, this.#rowsOf(task, basis)) ?? gold);
  }

  #rowsOf(task: TaskManifest, basis: Basis): (row: number) => boolean {
    const { leftOut, split } = this.#of(task);
    if (basis === 'all') return leftOut.size === 0 ? () => true : (row) => !leftOut.has(row);
    if (!split) throw new Error(`The task "${task.name}" has no split.`);
    return (row) => !leftOut.has(row) && (split[row] === PUBLIC) === (basis === 'public');
  }

  #of({ name }: TaskManifest): TaskSecrets {
    return this.#tasks[this.manifest.tasks.findIndex((task) => task.name === name)];
  }
}

/** The same labels and rules give the same bytes. They hold the labels in the clear. */
export function encodeTestSet(testSet: TestSet): Buffer {
  return testSet.encode();
}

export function decodeTestSet(buffer: Buffer): TestSet {
  const stored = parseQuietly(buffer);
  if (typeof stored?.format === 'number' && stored.format > FORMAT) {
    throw new Error(`This test set has format ${stored.format}, from a later Holdout. Upgrade.`);
  }
  if (stored?.format !== FORMAT || !stored.manifest || !stored.gold) {
    throw new Error('The stored test set is damaged. Restore it, or push the benchmark again.');
  }
  const tasks = stored.gold.map((gold, at) => ({
    gold,
    clusters: stored.clusters?.[at] ?? null,
    split: stored.sides?.[at] ?? null,
    slices: stored.slices?.[at] ?? [],
    leftOut: new Set(stored.leftOut?.[at]),
  }));
  return new TestSet(stored.manifest, tasks);
}

/** Hides a syntax error, since its message would quote the labels around it. */
function parseQuietly(buffer: Buffer): Partial<Stored> | null {
  try {
    return JSON.parse(buffer.toString()) as Partial<Stored> | null;
  } catch {
    return null;
  }
}

/** Sorts keys, since a definition that was stored in the database has them in another order. */
function sortKeys(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
