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
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource, In } from 'typeorm';
import { findCurrentPhase } from '../benchmarks/venue.js';
import { ApiError, notFound } from '../http/api-error.js';
import type { PhaseQuery } from '../http/schemas.js';
import { Waiter } from '../http/waiter.js';
import { permitLook } from '../results/permit-look.js';
import {
  countByReason,
  examplesFlagged,
  findSubject,
  flagsOf,
  flagTable,
  readFindings,
  readReport,
  summariseScan,
  type Address,
  type Subject,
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
    query: Address & Partial<StateQuery>,
    request?: FastifyRequest,
  ): Promise<Leakage> {
    const { manager } = this.db;
    const { id: testSetId } = (await findSubject(manager, query)).testSet;
    const busy = { testSetId, status: In(UNFINISHED) };
    const isIdle = async (): Promise<boolean> =>
      !(await manager.existsBy(LeakageCheck, busy)) && !(await manager.existsBy(Cleaning, busy));
    await this.waiter.until(isIdle, query.wait ?? 0, request);

    const subject = await findSubject(manager, query);
    const { phase, testSet } = subject;
    const { check, reports, scans } = await readFindings(manager, this.blobs, testSet);
    const sealed = await this.isSealed(organiser, query, subject, reports);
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

  async matches(organiser: User, query: Address & MatchesQuery): Promise<MatchPage> {
    const { task, list, offset, limit } = query;
    const subject = await findSubject(this.db.manager, query);
    const check = await this.db.manager.findOneBy(LeakageCheck, { testSetId: subject.testSet.id });
    if (check?.status !== 'audited') {
      const detail = 'This version has no finished leakage audit. Run one, or wait for it.';
      throw new ApiError(409, 'not-audited', detail);
    }
    const stored = check.reports.find((one) => one.task === task);
    if (!stored) throw notFound('task', task);
    const report = await readReport(this.blobs, stored.blob);
    const sealed = await this.isSealed(organiser, query, subject, [report]);
    const { found, matches } = report.lists[list];
    const conflict = ({ labelsConflict }: Match): number => Number(labelsConflict === true);
    const ordered = sealed
      ? matches.map((match) => ({ ...match, labelsConflict: null }))
      : matches.toSorted((a, b) => conflict(b) - conflict(a));
    const kept = ordered.slice(0, KEPT_MATCHES);
    const page = { found, total: kept.length, matches: kept.slice(offset, offset + limit) };
    return { task, list, fields: report.fields, sealed, ...page };
  }

  async flags(query: Address & FlagsQuery): Promise<string> {
    const { testSet } = await findSubject(this.db.manager, query);
    const flags = flagsOf(await readFindings(this.db.manager, this.blobs, testSet));
    return flagTable(flags.filter(({ reason }) => (query.reasons ?? REASONS).includes(reason)));
  }

  async published(slug: string, query: PhaseQuery): Promise<PublicLeakage> {
    const { manager } = this.db;
    const phase = await findCurrentPhase(manager, slug, query.phase);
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
   * is. So it takes the same recorded look, also where the sealed labels are another phase's.
   */
  private async isSealed(
    organiser: User,
    query: Address & Pick<StateQuery, 'sealed'>,
    { phase }: Subject,
    reports: KeptReport[],
  ): Promise<boolean> {
    const { manager } = this.db;
    const name = In(reports.flatMap(({ goldOf }) => goldOf));
    const read = await manager.findBy(Phase, { benchmarkId: phase.benchmarkId, name });
    const sealing = read.filter(({ feedback }) => feedback !== 'full');
    for (const one of sealing)
      await permitLook(manager, organiser, query.slug, one, query, 'leakage');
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
