import {
  BenchmarkEvent,
  daysFromNow,
  Leader,
  recordEvent,
  Submission,
  TestSetVersion,
  type Benchmark,
  type Board,
  type Field,
  type Placed,
} from '@holdout/backend';
import { viewOf, type EventData } from '@holdout/rules';
import { MoreThan, type EntityManager } from 'typeorm';

/** A team can hide and show its entry at will, and hand the lead back and forth with each change. */
const MOST_LEADS_A_DAY = 3;

/**
 * Tells of a new leader, if this is the board that a visitor gets for its phase and track. `rows` are
 * its default view, by the suite's median as it is shown. A baseline never leads, and a tie does not
 * take the lead from the entry that has it. The caller holds the benchmark's lock, and the board's.
 */
export async function followLeader(
  manager: EntityManager,
  benchmark: Benchmark,
  { testSetId, trackId, kind }: Board,
  { entries }: Field,
  rows: Placed[],
): Promise<void> {
  if (kind === 'sealed') return;
  // Read again, since a switch or a reveal may have come while the board was ranked.
  const testSet = await manager.findOneOrFail(TestSetVersion, {
    where: { id: testSetId },
    relations: { phase: true },
  });
  const { phase, phaseId, version } = testSet;
  const view = viewOf(phase, testSet, phase.reveals > 0);
  if (version !== phase.liveVersion || view.isSealed || view.kind !== kind) return;

  const contenders = rows.filter(({ position }) => !entries[position].isBaseline);
  const first = contenders.at(0);
  if (!first) return void (await manager.delete(Leader, { phaseId, trackId }));
  const former = await manager.findOneBy(Leader, { phaseId, trackId });
  const tied = contenders.filter(({ value }) => value === first.value);
  if (tied.some(({ position }) => entries[position].id === former?.submissionId)) return;
  const submissionId = entries[first.position].id;
  // A purge may have taken it meanwhile. The board is then ranked again.
  if (!(await manager.existsBy(Submission, { id: submissionId }))) return;

  const leader = { phaseId, trackId, submissionId };
  await manager.upsert(Leader, leader, ['phaseId', 'trackId']);
  const lead = { type: 'leader.changed', submissionId } as const;
  const at = MoreThan(daysFromNow(-1));
  const told = (await manager.findBy(BenchmarkEvent, { ...lead, at }))
    .map(({ data }) => data as EventData['leader.changed'])
    .filter((data) => data.version === version && data.kind === kind);
  if (told.length >= MOST_LEADS_A_DAY) return;
  await recordEvent(manager, benchmark, {
    ...lead,
    phaseId,
    data: { version, kind, isBehindBaseline: rows[0].value !== first.value },
  });
}
