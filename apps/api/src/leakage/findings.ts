import {
  CorpusScan,
  LeakageCheck,
  SCAN_REASONS,
  keepingAlive,
  type BlobStore,
  type Phase,
  type ScanSummary,
  type TestSetVersion,
} from '@holdout/backend';
import { writeTsv } from '@holdout/formats';
import { REASONS, type KeptReport, type Reason } from '@holdout/leakage';
import type { EntityManager } from 'typeorm';
import { findBenchmark } from '../platform/access/find-benchmark.js';
import { findPhase, findVersion } from '../benchmarks/phases/board-context.js';

/** A version, as a request names it. */
export interface VersionAddress {
  slug: string;
  phase?: string;
  version: number;
}

export interface AuditedVersion {
  phase: Phase;
  testSet: TestSetVersion;
}

export async function findAuditedVersion(
  manager: EntityManager,
  { slug, phase: name, version }: VersionAddress,
  lock?: 'exclusive',
): Promise<AuditedVersion> {
  const phase = await findPhase(manager, await findBenchmark(manager, slug, lock), name);
  return { phase, testSet: await findVersion(manager, phase, version) };
}

/** All that is known of a version's leaks. */
export interface Findings {
  check: LeakageCheck | null;
  reports: KeptReport[];
  scans: CorpusScan[];
}

export async function readFindings(
  manager: EntityManager,
  blobs: BlobStore,
  { id: testSetId }: TestSetVersion,
): Promise<Findings> {
  const check = await manager.findOneBy(LeakageCheck, { testSetId });
  const scans = await manager.find(CorpusScan, { where: { testSetId }, order: { corpus: 'ASC' } });
  const reports = await keepingAlive(
    manager,
    Promise.all((check?.reports ?? []).map(({ blob }) => readReport(blobs, blob))),
  );
  return { check, reports, scans };
}

export const readReport = async (blobs: BlobStore, blob: string): Promise<KeptReport> =>
  JSON.parse((await blobs.read(blob)).toString()) as KeptReport;

export interface Flag {
  task: string;
  id: string;
  reason: Reason;
}

function distinct<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** The distinct flags: two corpora may flag an example for the same reason. */
export function flagsOf({ reports, scans }: Omit<Findings, 'check'>): Flag[] {
  const audited = reports.flatMap(({ name, flags }) =>
    flags.map((flag) => ({ task: name, ...flag })),
  );
  const scanned = scans
    .flatMap(({ tasks }) => tasks)
    .flatMap((task) =>
      SCAN_REASONS.flatMap((reason) => task[reason].map((id) => ({ task: task.name, id, reason }))),
    );
  return distinct([...audited, ...scanned], ({ task, id, reason }) => `${reason}\n${task}\n${id}`);
}

export function examplesFlagged(flags: Flag[], reasons: Reason[]): Omit<Flag, 'reason'>[] {
  const chosen = flags.filter(({ reason }) => reasons.includes(reason));
  return distinct(chosen, ({ task, id }) => `${task}\n${id}`).map(({ task, id }) => ({ task, id }));
}

export function countByReason(flags: Flag[]): Record<Reason, number> {
  const counts = Object.fromEntries(REASONS.map((reason) => [reason, 0]));
  for (const { reason } of flags) counts[reason] += 1;
  return counts as Record<Reason, number>;
}

/** A TSV file that a definition can name as `leaveOut`. */
export const flagTable = (flags: Flag[]): string =>
  writeTsv([['task', 'id', 'reason'], ...flags.map(({ task, id, reason }) => [task, id, reason])]);

export const summariseScan = ({
  corpus,
  canaryFound,
  createdAt,
  tasks,
}: CorpusScan): ScanSummary => ({
  corpus,
  canaryFound,
  sentAt: createdAt.toISOString(),
  tasks: tasks.map(({ name, overlap, contaminated, possible }) => ({
    name,
    overlap: overlap.length,
    contaminated: contaminated.length,
    possible: possible.length,
  })),
});
