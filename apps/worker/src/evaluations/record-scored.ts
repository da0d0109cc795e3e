import { Evaluation, recordEvent, Submission } from '@holdout/backend';
import { entryScored, isLate, isListed } from '@holdout/rules';
import { Not, type EntityManager } from 'typeorm';

/** Tells of an entry's first scoring, if a visitor may know of it. Hold the benchmark's lock. */
export async function recordScored(
  manager: EntityManager,
  { id, submissionId }: Pick<Evaluation, 'id' | 'submissionId'>,
  version: number,
): Promise<void> {
  if (await manager.existsBy(Evaluation, { id: Not(id), submissionId, status: 'scored' })) return;
  // Read again, since its team may have hidden it while it was scored.
  const entry = await manager.findOneOrFail(Submission, {
    where: { id: submissionId },
    relations: { phase: { benchmark: true } },
  });
  if (!isListed(entry) || isLate(entry.phase, entry)) return;
  await recordEvent(manager, entry.phase.benchmark, entryScored(entry, version));
}
