import { halfWidthAgainst, meanReplicates, type Estimate } from '@holdout/metrics';
import { In, type EntityManager } from 'typeorm';
import { Replicates, type Standings } from '../entities/index.js';

/** Rank ranges measure each entry's luck against the mean of this many leaders. */
const LEADERS = 32;
const BATCH = 1000;

/** Selects one row of an entry's replicates. */
export type Column = Pick<Replicates, 'part' | 'task'>;

export type Contender = Omit<Estimate, 'replicates'> & { evaluationId: string };

/** The entries with their stored replicates for one task. */
export async function estimatesOf(
  manager: EntityManager,
  column: Column,
  entries: Contender[],
): Promise<Estimate[]> {
  const evaluationId = In(entries.map((entry) => entry.evaluationId));
  const rows = await manager.findBy(Replicates, {
    part: column.part,
    task: column.task,
    evaluationId,
  });
  const stored = new Map(rows.map((row) => [row.evaluationId, row.deviations]));
  return entries.map((entry) => ({
    ...entry,
    replicates: stored.get(entry.evaluationId) as Float32Array,
  }));
}

/**
 * For sorted entries, the half-widths that rank ranges are made from. They depend on the leaders
 * alone, so while those stay the same only the replicates of new entries are read.
 */
export async function halfWidths(
  manager: EntityManager,
  column: Column,
  entries: Contender[],
  before: Pick<Standings, 'evaluationIds' | 'halfWidths'> | null,
): Promise<number[]> {
  const leaders = entries.slice(0, LEADERS);
  const known = new Map<string, number>();
  const formerLeaders = before?.evaluationIds.slice(0, LEADERS).join();
  if (before && formerLeaders === leaders.map(({ evaluationId }) => evaluationId).join()) {
    before.evaluationIds.forEach((id, at) => known.set(id, before.halfWidths[at]));
  }

  const missing = entries.filter(({ evaluationId }) => !known.has(evaluationId));
  if (missing.length > 0) {
    const estimates = await estimatesOf(manager, column, leaders);
    const reference = meanReplicates(estimates.map(({ replicates }) => replicates));
    for (let start = 0; start < missing.length; start += BATCH) {
      const batch = missing.slice(start, start + BATCH);
      (await estimatesOf(manager, column, batch)).forEach((estimate, at) => {
        known.set(batch[at].evaluationId, halfWidthAgainst(estimate, reference));
      });
    }
  }
  return entries.map(({ evaluationId }) => known.get(evaluationId) as number);
}
