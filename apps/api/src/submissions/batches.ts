import { Submission } from '@holdout/backend';
import { Any, type EntityManager } from 'typeorm';
import { RELATIONS } from './present-submissions.js';

/** Of scores as they are stored, which is compressed. Parsed, they take tens of times as much. */
const MOST_BYTES = 250_000;
const MOST_SUBMISSIONS = 100;
const SLICE_BYTES = 200;

/** `pg_column_size` does not read the value that it measures. */
const sizesOf = (withBreakdowns: boolean): string => `
  SELECT asked.id, coalesce(sum(
           pg_column_size(sc.result) + ${withBreakdowns ? 'pg_column_size(sc.breakdowns)' : 0}
           + ${SLICE_BYTES} * (SELECT count(*) FROM slice_scores WHERE evaluation_id = e.id AND part = sc.part)
         ), 0)::float8 AS bytes
  FROM unnest($1::uuid[]) WITH ORDINALITY AS asked (id, place)
  LEFT JOIN evaluations e ON e.submission_id = asked.id
  LEFT JOIN scores sc ON sc.evaluation_id = e.id
  GROUP BY asked.id, asked.place ORDER BY asked.place`;

/**
 * These submissions in their order and with their `RELATIONS`, in batches whose scores fit in memory
 * however many tasks or classes they have. Each batch is read when its turn comes, so it is shown
 * by the rules of that moment, and lacks a submission that was purged meanwhile.
 */
export async function* inBatches(
  manager: EntityManager,
  submissions: Pick<Submission, 'id'>[],
  { withBreakdowns }: { withBreakdowns: boolean },
): AsyncGenerator<Submission[]> {
  const parameters = [submissions.map(({ id }) => id)];
  const sizes = await manager.query<{ id: string; bytes: number }[]>(
    sizesOf(withBreakdowns),
    parameters,
  );
  let [ids, total] = [[] as string[], 0];
  for (const [at, { id, bytes }] of sizes.entries()) {
    ids.push(id);
    total += bytes;
    if (total < MOST_BYTES && ids.length < MOST_SUBMISSIONS && at < sizes.length - 1) continue;
    const found = await manager.find(Submission, { where: { id: Any(ids) }, relations: RELATIONS });
    yield found.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
    [ids, total] = [[], 0];
  }
}
