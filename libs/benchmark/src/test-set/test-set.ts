import { createMetric } from '@holdout/metrics';
import type { MetricSpec } from '../definition/definition.js';
import type { Finding, ScoredTask } from '../findings/finding.js';
import type { Basis, Breakdown } from '../submission/result.js';
import { typeOf } from '../task-types/registry.js';
import type { Scorer } from '../task-types/task-type.js';
import type { Clusters } from './clusters.js';
import { type HiddenRows, PUBLIC, type Sides } from './hidden-rows.js';
import type { Manifest, TaskManifest } from './manifest.js';

/** Stored test sets must open for good: raise this for a new layout, and keep reading the old. */
const FORMAT = 1;

interface Stored {
  format: number;
  manifest: Manifest;
  /** For each of the manifest's tasks, what its type made of the gold file. */
  gold: unknown[];
  /** For each task. Absent if none has any. */
  clusters?: (Clusters | null)[];
  /** Likewise. */
  sides?: (Sides | null)[];
  /** Likewise: the rows that are not scored, in order. */
  leftOut?: number[][];
}

/** A manifest with its hidden labels. They are in private fields, so logging one shows none. */
export class TestSet {
  readonly manifest: Manifest;
  readonly #gold: unknown[];
  readonly #clusters: (Clusters | null)[];
  readonly #sides: (Sides | null)[];
  readonly #leftOut: Set<number>[];
  readonly #scorers = new Map<MetricSpec, Partial<Record<Basis, Scorer>>>();
  readonly #restricted = new Map<TaskManifest, Partial<Record<Basis, unknown>>>();

  constructor(
    manifest: Manifest,
    gold: unknown[],
    clusters: (Clusters | null)[] = [],
    sides: (Sides | null)[] = [],
    leftOut: number[][] = [],
  ) {
    this.manifest = manifest;
    this.#gold = gold;
    this.#clusters = clusters;
    this.#sides = sides;
    this.#leftOut = manifest.tasks.map((_, at) => new Set(leftOut[at]));
  }

  /** A test set that does not score these rows either. */
  without(rows: Map<TaskManifest, number[]>): TestSet {
    const leftOut = this.manifest.tasks.map((task, at) =>
      [...this.#leftOut[at], ...(rows.get(task) ?? [])].sort((a, b) => a - b),
    );
    return new TestSet(this.manifest, this.#gold, this.#clusters, this.#sides, leftOut);
  }

  isLeftOut(task: TaskManifest, row: number): boolean {
    return this.#leftOutOf(task).has(row);
  }

  /** How many examples it leaves out, of each task that has any. */
  leftOut(): Record<string, number> {
    const counts = this.manifest.tasks.map(
      (task) => [task.name, this.#leftOutOf(task).size] as const,
    );
    return Object.fromEntries(counts.filter(([, count]) => count > 0));
  }

  hasBasis(task: TaskManifest, basis: Basis): boolean {
    return basis === 'all' || Boolean(this.#sides[this.manifest.tasks.indexOf(task)]);
  }

  /** Prepared on first use and kept. Task and metric are objects of this manifest. */
  scorer(task: TaskManifest, spec: MetricSpec, basis: Basis = 'all'): Scorer {
    const type = typeOf(task);
    const rows = type.restrict ? basis : 'all';
    const kept = this.#scorers.get(spec) ?? {};
    this.#scorers.set(spec, kept);
    return (kept[rows] ??= type.prepare(
      task,
      this.#goldOf(task, rows),
      createMetric(spec.id, spec.options),
    ));
  }

  /** Each row's cluster, or -1 where it is not scored on this basis. As secret as the labels. */
  units(task: TaskManifest, basis: Basis = 'all'): Int32Array {
    const own = typeOf(task).units?.(task, this.#goldOf(task));
    const clusters = this.#clusters[this.manifest.tasks.indexOf(task)];
    const isKept = this.#rowsOf(task, basis);
    const units = new Int32Array(task.size);
    for (let row = 0; row < units.length; row++) {
      const unit = own ? own[row] : row;
      units[row] = unit === -1 || !isKept(row) ? -1 : (clusters?.of[row] ?? unit);
    }
    return units;
  }

  /** For comparing test sets. It holds the labels in the clear. */
  hiddenRows(task: TaskManifest): HiddenRows {
    const at = this.manifest.tasks.indexOf(task);
    const { names, ...examples } = typeOf(task).examples(task, this.#gold[at]);
    return {
      ...examples,
      task: task.name,
      names: names ?? task.ids,
      clusters: this.#clusters[at] ?? null,
      sides: this.#sides[at] ?? null,
    };
  }

  /** What a run predicts for each row, if the task's type needs the gold's layout to tell. */
  predicted(task: TaskManifest, predictions: unknown): Int32Array | unknown[] | undefined {
    return typeOf(task).predicted?.(this.#goldOf(task), predictions);
  }

  breakdown(task: TaskManifest, predictions: unknown, offline: boolean): Breakdown[] {
    const scope = { offline, isKept: this.#rowsOf(task, 'all') };
    return typeOf(task).breakdown?.(task, this.#goldOf(task), predictions, scope) ?? [];
  }

  /** Those that only the task's type can make. */
  findings(scored: ScoredTask, basis: Basis): Finding[] {
    return typeOf(scored.task).findings?.(scored, this.#goldOf(scored.task, basis)) ?? [];
  }

  encode(): Buffer {
    const stored: Stored = { format: FORMAT, manifest: this.manifest, gold: this.#gold };
    if (this.#clusters.some(Boolean)) stored.clusters = this.#clusters;
    if (this.#sides.some(Boolean)) stored.sides = this.#sides;
    if (this.#leftOut.some(({ size }) => size > 0)) {
      stored.leftOut = this.#leftOut.map((rows) => [...rows]);
    }
    return Buffer.from(JSON.stringify(stored, sortKeys));
  }

  #goldOf(task: TaskManifest, basis: Basis = 'all'): unknown {
    const gold = this.#gold[this.manifest.tasks.indexOf(task)];
    if (basis === 'all' && this.#leftOutOf(task).size === 0) return gold;
    const kept = this.#restricted.get(task) ?? {};
    this.#restricted.set(task, kept);
    return (kept[basis] ??= typeOf(task).restrict?.(gold, this.#rowsOf(task, basis)) ?? gold);
  }

  #rowsOf(task: TaskManifest, basis: Basis): (row: number) => boolean {
    const leftOut = this.#leftOutOf(task);
    if (basis === 'all') return leftOut.size === 0 ? () => true : (row) => !leftOut.has(row);
    const sides = this.#sides[this.manifest.tasks.indexOf(task)];
    if (!sides) throw new Error(`The task "${task.name}" has no split.`);
    return (row) => !leftOut.has(row) && (sides[row] === PUBLIC) === (basis === 'public');
  }

  #leftOutOf({ name }: TaskManifest): Set<number> {
    return this.#leftOut[this.manifest.tasks.findIndex((task) => task.name === name)];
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
  return new TestSet(stored.manifest, stored.gold, stored.clusters, stored.sides, stored.leftOut);
}

/** A syntax error would quote the text around it, and so the labels. */
function parseQuietly(buffer: Buffer): Partial<Stored> | null {
  try {
    return JSON.parse(buffer.toString()) as Partial<Stored> | null;
  } catch {
    return null;
  }
}

/** A definition that went through a database has its keys in another order. */
function sortKeys(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
