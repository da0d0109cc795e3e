import { createHash } from 'node:crypto';
import { groupBy, parseSliceKey, sliceKey, type Outcome, type SliceName } from '@holdout/benchmark';
import { slicesOf } from '@holdout/formats';
import type { Part } from '@holdout/rules';
import { Any, type EntityManager } from 'typeorm';
import { Replicates, Scores, SliceScore, SUITE, type Evaluation } from '../entities/index.js';

/** Rows in one INSERT, well within PostgreSQL's limit on parameters. */
const BATCH = 1000;

/** What a slice is stored under. It is a digest, since the name could be too long for an index. */
export const sliceId = ({ task, column, value }: SliceName): string =>
  `/${createHash('sha256')
    .update(sliceKey(task, column, value))
    .digest('base64url')}`;

/** The `task` of the `Replicates` of the resampled score that has this `task`. */
export function replicatesKey(task: string | null): string {
  if (task === null) return SUITE;
  const slice = parseSliceKey(task);
  return slice ? sliceId(slice) : task;
}

export async function storeScores(
  manager: EntityManager,
  owner: { evaluationId: string; part: Part },
  { result, findings, resampled }: Outcome['scores'][number],
): Promise<void> {
  const spreads = new Map(
    resampled.map(({ replicates: _replicates, ...spread }) => [replicatesKey(spread.task), spread]),
  );
  const tasks = Object.entries(result.tasks).map(
    ([name, { slices: _slices, breakdown: _breakdown, ...task }]) => [name, task] as const,
  );
  const breakdowns = Object.entries(result.tasks).flatMap(([name, { breakdown }]) =>
    breakdown ? [[name, breakdown] as const] : [],
  );
  await manager.insert(Scores, {
    ...owner,
    median: result.score.median,
    result: { ...result, tasks: Object.fromEntries(tasks) },
    breakdowns: Object.fromEntries(breakdowns),
    findings,
    spreads: [...spreads.values()].filter(({ task }) => task === null || !parseSliceKey(task)),
  });

  const slices = slicesOf(result).map(({ score, ...slice }, position) => {
    const id = sliceId(slice);
    return { ...owner, sliceId: id, position, slice, score, spread: spreads.get(id) ?? null };
  });
  for (let start = 0; start < slices.length; start += BATCH)
    await manager.insert(SliceScore, slices.slice(start, start + BATCH));

  const replicates = resampled.map(({ task, replicates: deviations }) => ({
    ...owner,
    task: replicatesKey(task),
    deviations,
  }));
  for (let start = 0; start < replicates.length; start += BATCH)
    await manager.insert(Replicates, replicates.slice(start, start + BATCH));
}

/**
 * Reads all slices of these evaluations, whoever may see them. The function that it returns gives
 * those of one part of one evaluation, in the order of its result.
 */
export async function sliceScoresOf(
  manager: EntityManager,
  evaluations: Pick<Evaluation, 'id' | 'testSet'>[],
): Promise<(evaluationId: string, part: Part) => SliceScore[]> {
  const sliced = evaluations.filter(({ testSet }) => testSet.tasks.some(({ slices }) => slices));
  if (sliced.length === 0) return () => [];
  const rows = await manager.find(SliceScore, {
    where: { evaluationId: Any(sliced.map(({ id }) => id)) },
    order: { position: 'ASC' },
  });
  const groups = groupBy(rows, ({ evaluationId }) => evaluationId);
  const byId = new Map(groups.map((group) => [group[0].evaluationId, group]));
  return (evaluationId, part) => byId.get(evaluationId)?.filter((row) => row.part === part) ?? [];
}
