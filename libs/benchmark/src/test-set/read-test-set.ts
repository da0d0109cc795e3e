import { gunzipped, InputError, type Limits, type Problem, type Source } from '@holdout/formats';
import {
  type GoldRequest,
  type PhaseDefinition,
  positionsIn,
  type TaskManifest,
} from '../model/index.js';
import { notingEncodings } from '../readers/encoding.js';
import { typeOf } from '../task-types/registry.js';
import type { Clusters } from './hidden-rows.js';
import { leaveOut, readLeaveOut } from './leave-out.js';
import { readSlices, warnOfSlices } from './slices.js';
import { readSplitColumn } from './split-column.js';
import { checkSplits, type SplitOptions, splitTasks } from './split.js';
import { type TaskSecrets, TestSet } from './test-set.js';

/** Reads a phase's gold files and programs. Throws an `InputError` with the problems of them all. */
export async function readTestSet(
  phase: PhaseDefinition,
  open: (goldPath: string) => Source,
  limits: Limits,
  options: SplitOptions,
): Promise<{ testSet: TestSet; warnings: Problem[] }> {
  const problems: Problem[] = [];
  if (phase.seeds > limits.seeds) {
    const message = `seeds: ${phase.seeds} is over the limit of ${limits.seeds} seeds a submission.`;
    problems.push({ code: 'seeds-limit', message });
  }

  const context = { phase, open, secret: options.splitKey };
  const tasks: TaskManifest[] = [];
  const secrets: TaskSecrets[] = [];
  const warnings: Problem[] = [];
  for (const task of phase.tasks) {
    const { gold: files, audit: _, ...rules } = task;
    try {
      const sources = files.paths.map((path) => gunzipped(open(path), limits));
      const request = { task, source: sources[0], sources, limits, context };
      const imported = await notingEncodings(task, sources, (watched) =>
        typeOf(task).readGold({ ...request, source: watched[0], sources: watched }),
      );
      const { size, ids, inputs } = imported;
      const slices = readSlices(request, imported.slices);
      const own: TaskManifest = { ...rules, size, ids, ...(inputs !== undefined && { inputs }) };
      tasks.push(own);
      const clusters = numberClusters(request, imported.clusters);
      const split = await readSplitColumn(request);
      secrets.push({ gold: imported.gold, clusters, split, slices, leftOut: new Set() });
      warnings.push(...imported.warnings);
      if (slices.length === 0) continue;
      own.slices = [...new Set(slices.map(({ column }) => column))];
      const { labels } = typeOf(task).examples(own, imported.gold);
      warnings.push(...warnOfSlices(request, slices, labels));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
    }
  }
  if (problems.length > 0) throw new InputError(problems);

  const manifest = { seeds: phase.seeds, tasks };
  const splits = splitTasks(phase, new TestSet(manifest, secrets), options);
  const withSplits = secrets.map((task, at) => ({ ...task, split: splits.ofTasks[at] }));
  let testSet = new TestSet(manifest, withSplits);
  if (phase.leaveOut !== undefined) {
    const source = gunzipped(open(phase.leaveOut), limits);
    testSet = leaveOut(testSet, await readLeaveOut(source, limits), source.name);
  }
  return { testSet, warnings: [...warnings, ...splits.warnings, ...checkSplits(phase, testSet)] };
}

/** Numbers the clusters that a task's type found in its gold, and refuses to drop declared ones. */
function numberClusters({ task, source }: GoldRequest, ofRows?: string[]): Clusters | null {
  if (!ofRows) {
    if (task.gold.columns.cluster === undefined) return null;
    const message =
      '`columns.cluster` is set, but this file has no such column. Write the gold as a table ' +
      'that has one, or remove the key.';
    throw new InputError({ code: 'missing-column', file: source.name, message });
  }
  const ids = [...new Set(ofRows)].sort();
  if (ids.length === 1) {
    const message =
      'All rows are in one cluster, which leaves nothing to resample. Correct `columns.cluster`, or remove it.';
    throw new InputError({ code: 'one-cluster', file: source.name, message });
  }
  return { ids, of: positionsIn(ids, ofRows) };
}
