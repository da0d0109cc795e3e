import { createMetric } from '@holdout/metrics';
import type { MetricSpec } from '../definition/definition.js';
import type { Finding, ScoredTask } from '../findings/finding.js';
import type { Breakdown } from '../submission/result.js';
import { typeOf } from '../task-types/registry.js';
import type { Scorer } from '../task-types/task-type.js';
import type { Clusters } from './clusters.js';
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
}

/** A manifest with its hidden labels. They are in private fields, so logging one shows none. */
export class TestSet {
  readonly manifest: Manifest;
  readonly #gold: unknown[];
  readonly #clusters: (Clusters | null)[];
  readonly #scorers = new Map<MetricSpec, Scorer>();

  constructor(manifest: Manifest, gold: unknown[], clusters: (Clusters | null)[] = []) {
    this.manifest = manifest;
    this.#gold = gold;
    this.#clusters = clusters;
  }

  /** Prepared on first use and kept. Task and metric are objects of this manifest. */
  scorer(task: TaskManifest, spec: MetricSpec): Scorer {
    let scorer = this.#scorers.get(spec);
    if (!scorer) {
      scorer = typeOf(task).prepare(task, this.#goldOf(task), createMetric(spec.id, spec.options));
      this.#scorers.set(spec, scorer);
    }
    return scorer;
  }

  /** Each row's cluster, or -1 where it is not scored. As secret as the labels. */
  units(task: TaskManifest): ArrayLike<number> {
    const own = typeOf(task).units?.(task, this.#goldOf(task));
    const clusters = this.#clusters[this.manifest.tasks.indexOf(task)];
    if (clusters) return clusters.of.map((cluster, row) => (own?.[row] === -1 ? -1 : cluster));
    return own ?? Int32Array.from({ length: task.size }, (_, row) => row);
  }

  breakdown(task: TaskManifest, predictions: unknown, offline: boolean): Breakdown[] {
    return typeOf(task).breakdown?.(task, this.#goldOf(task), predictions, offline) ?? [];
  }

  /** Those that only the task's type can make. */
  findings(scored: ScoredTask): Finding[] {
    return typeOf(scored.task).findings?.(scored, this.#goldOf(scored.task)) ?? [];
  }

  encode(): Buffer {
    const stored: Stored = { format: FORMAT, manifest: this.manifest, gold: this.#gold };
    if (this.#clusters.some(Boolean)) stored.clusters = this.#clusters;
    return Buffer.from(JSON.stringify(stored, sortKeys));
  }

  #goldOf(task: TaskManifest): unknown {
    return this.#gold[this.manifest.tasks.indexOf(task)];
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
  return new TestSet(stored.manifest, stored.gold, stored.clusters);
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
