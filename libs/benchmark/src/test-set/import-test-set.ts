import { gunzipped, InputError, type Limits, type Problem, type Source } from '@holdout/formats';
import type { PhaseDefinition } from '../definition/definition.js';
import { typeOf } from '../task-types/registry.js';
import { type Clusters, numberClusters } from './clusters.js';
import type { Sides } from './hidden-rows.js';
import { leaveOut, readLeaveOut } from './leave-out.js';
import type { TaskManifest } from './manifest.js';
import { readSplitColumn } from './split-column.js';
import { checkSides, type SplitOptions, splitTasks } from './split.js';
import { TestSet } from './test-set.js';

/** Reads a phase's gold files. Throws an `InputError` with the problems of them all. */
export async function importTestSet(
  phase: PhaseDefinition,
  open: (goldPath: string) => Source,
  limits: Limits,
  options: SplitOptions = {},
): Promise<{ testSet: TestSet; warnings: Problem[] }> {
  const problems: Problem[] = [];
  if (phase.seeds > limits.seeds) {
    const message = `seeds: ${phase.seeds} is over the limit of ${limits.seeds} seeds a submission.`;
    problems.push({ code: 'seeds-limit', message });
  }

  const tasks: TaskManifest[] = [];
  const golds: unknown[] = [];
  const clusters: (Clusters | null)[] = [];
  const written: (Sides | null)[] = [];
  const warnings: Problem[] = [];
  for (const task of phase.tasks) {
    const { gold: files, audit: _, ...rules } = task;
    try {
      const sources = files.paths.map((path) => gunzipped(open(path), limits));
      const imported = await typeOf(task).readGold(task, sources, limits);
      const { size, ids, inputs } = imported;
      tasks.push({ ...rules, size, ids, ...(inputs !== undefined && { inputs }) });
      golds.push(imported.gold);
      clusters.push(numberClusters(task, sources[0].name, imported.clusters));
      written.push(await readSplitColumn(task, sources, limits));
      warnings.push(...imported.warnings);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
    }
  }
  if (problems.length > 0) throw new InputError(problems);

  const manifest = { seeds: phase.seeds, tasks };
  const sides = splitTasks(phase, new TestSet(manifest, golds, clusters, written), options);
  let testSet = new TestSet(manifest, golds, clusters, sides.ofTasks);
  if (phase.leaveOut !== undefined) {
    const source = gunzipped(open(phase.leaveOut), limits);
    testSet = leaveOut(testSet, await readLeaveOut(source, limits), source.name);
  }
  return { testSet, warnings: [...warnings, ...sides.warnings, ...checkSides(phase, testSet)] };
}
