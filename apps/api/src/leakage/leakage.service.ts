import {
  BlobStore,
  Cleaning,
  LeakageCheck,
  liveTestSet,
  Phase,
  TestSetVersion,
  totalLeftOut,
  UNFINISHED,
  type User,
} from '@holdout/backend';
import {
  KEPT_MATCHES,
  REASONS,
  USUAL_REASONS,
  type KeptReport,
  type Match,
} from '@holdout/leakage';
import { guardsLabels } from '@holdout/rules';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource, In } from 'typeorm';
import { findBenchmark } from '../platform/access/find-benchmark.js';
import { findCurrentPhase } from '../benchmarks/phases/board-context.js';
import { ApiError, notFound } from '../platform/http/api-error.js';
import type { PhaseQuery } from '../platform/http/schemas.js';
import { Waiter } from '../platform/http/waiter.js';
import { authoriseSealedRead } from '../benchmarks/results/authorise-sealed-read.js';
import {
  countByReason,
  examplesFlagged,
  findAuditedVersion,
  flagsOf,
  flagTable,
  readFindings,
  readReport,
  summariseScan,
  type VersionAddress,
  type AuditedVersion,
} from './findings.js';
import type {
  FlagsQuery,
  Leakage,
  MatchesQuery,
  MatchPage,
  PublicLeakage,
  StateQuery,
} from './leakage.schemas.js';

/** Reads what audits and scans have found. */
@Injectable()
export class LeakageService {
  constructor(
    private readonly db: DataSource,
    private readonly blobs: BlobStore,
    private readonly waiter: Waiter,
  ) {}

  async state(
    organiser: User,
    query: VersionAddress & Partial<StateQuery>,
    request?: FastifyRequest,
  ): Promise<Leakage> {
    const { manager } = this.db;
    const { id: testSetId } = (await findAuditedVersion(manager, query)).testSet;
    const busy = { testSetId, status: In(UNFINISHED) };
    const isIdle = async (): Promise<boolean> =>
      !(await manager.existsBy(LeakageCheck, busy)) && !(await manager.existsBy(Cleaning, busy));
    await this.waiter.until(isIdle, query.wait ?? 0, request);

    const audited = await findAuditedVersion(manager, query);
    const { phase, testSet } = audited;
    const { check, reports, scans } = await readFindings(manager, this.blobs, testSet);
    const sealed = await this.isSealed(organiser, query, audited, reports);
    const flags = flagsOf({ reports, scans });
    const cleaning = await manager.findOneBy(Cleaning, { testSetId });
    return {
      phase: phase.name,
      version: testSet.version,
      status: check?.status ?? 'none',
      finishedAt: check?.finishedAt?.toISOString() ?? null,
      problems: check?.problems ?? [],
      warnings: check?.warnings ?? [],
      sealed,
      tasks: reports.map((report) => ({
        ...summarise(report, sealed),
        flags: countByReason(flags.filter(({ task }) => task === report.name)),
      })),
      scans: scans.map(summariseScan),
      flags: countByReason(flags),
      flagged: examplesFlagged(flags, USUAL_REASONS).length,
      published: testSet.publishedLeakage !== null,
      clean: cleaning && presentCleaning(cleaning),
    };
  }

  async matches(organiser: User, query: VersionAddress & MatchesQuery): Promise<MatchPage> {
    const { task, list, offset, limit } = query;
    const audited = await findAuditedVersion(this.db.manager, query);
    const check = await this.db.manager.findOneBy(LeakageCheck, { testSetId: audited.testSet.id });
    if (check?.status !== 'audited') {
      const detail = 'This version has no finished leakage audit. Run one, or wait for it.';
      throw new ApiError(409, 'not-audited', detail);
    }
    const stored = check.reports.find((one) => one.task === task);
    if (!stored) throw notFound('task', task);
    const report = await readReport(this.blobs, stored.blob);
    const sealed = await this.isSealed(organiser, query, audited, [report]);
    const { found, matches } = report.lists[list];
    const conflict = ({ labelsConflict }: Match): number => Number(labelsConflict === true);
    const ordered = sealed
      ? matches.map((match) => ({ ...match, labelsConflict: null }))
      : matches.toSorted((a, b) => conflict(b) - conflict(a));
    const kept = ordered.slice(0, KEPT_MATCHES);
    const page = { found, total: kept.length, matches: kept.slice(offset, offset + limit) };
    return { task, list, fields: report.fields, sealed, ...page };
  }

  async flags(query: VersionAddress & FlagsQuery): Promise<string> {
    const { testSet } = await findAuditedVersion(this.db.manager, query);
    const flags = flagsOf(await readFindings(this.db.manager, this.blobs, testSet));
    return flagTable(flags.filter(({ reason }) => (query.reasons ?? REASONS).includes(reason)));
  }

  async published(slug: string, query: PhaseQuery): Promise<PublicLeakage> {
    const { manager } = this.db;
    const phase = await findCurrentPhase(manager, await findBenchmark(manager, slug), query.phase);
    const live = await liveTestSet(manager, phase);
    let audited: TestSetVersion | null = live;
    while (audited?.derivedFrom && !audited.publishedLeakage) {
      const version: number = audited.derivedFrom;
      audited = await manager.findOneBy(TestSetVersion, { phaseId: phase.id, version });
    }
    const summary = audited?.publishedLeakage
      ? { version: audited.version, ...audited.publishedLeakage, leftOut: totalLeftOut(live) }
      : null;
    return { phase: phase.name, summary };
  }

  /**
   * A class's share, or a conflict with a known training label, is a query on the labels as a score
   * is. So reading it is logged in the same way, also where the sealed labels are another phase's.
   */
  private async isSealed(
    organiser: User,
    query: VersionAddress & Pick<StateQuery, 'sealed'>,
    { phase }: AuditedVersion,
    reports: KeptReport[],
  ): Promise<boolean> {
    const { manager } = this.db;
    const name = In(reports.flatMap(({ goldOf }) => goldOf));
    const read = await manager.findBy(Phase, { benchmarkId: phase.benchmarkId, name });
    const sealing = read.filter(guardsLabels);
    for (const one of sealing)
      await authoriseSealedRead(manager, organiser, query.slug, one, query, 'leakage');
    return sealing.length > 0 && query.sealed !== 'true';
  }
}

function summarise(report: KeptReport, isSealed: boolean): Omit<Leakage['tasks'][number], 'flags'> {
  const { name, fields, textWithheld, time, counts, balance, shifts, advice } = report;
  const ofLabels = isSealed
    ? { counts: { ...counts, conflicts: null }, balance: null, shifts: [], advice: [] }
    : { counts, balance, shifts, advice };
  return { name, fields, textWithheld, time, ...ofLabels };
}

function presentCleaning(cleaning: Cleaning): Leakage['clean'] {
  const { status, reasons, exampleCount: examples, version, problems, warnings } = cleaning;
  return { status, reasons, examples, version, problems, warnings };
}
