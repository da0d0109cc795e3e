import {
  audit,
  BlobStore,
  Cleaning,
  CorpusScan,
  isFinal,
  JobQueue,
  LeakageCheck,
  queueLeakageCheck,
  TestSetVersion,
  UNFINISHED,
  type LeakageSummary,
  type User,
} from '@holdout/backend';
import type { Reason } from '@holdout/leakage';
import { Injectable } from '@nestjs/common';
import { DataSource, In, IsNull, type EntityManager } from 'typeorm';
import { ApiError } from '../platform/http/api-error.js';
import { checkScan } from './check-scan.js';
import {
  examplesFlagged,
  findAuditedVersion,
  flagsOf,
  readFindings,
  summariseScan,
  type VersionAddress,
  type Findings,
} from './findings.js';
import type { Leakage, Scan } from './leakage.schemas.js';
import { LeakageService } from './leakage.service.js';

/** What an organiser does about leaks. Each action answers with the new state. */
@Injectable()
export class LeakageActionsService {
  constructor(
    private readonly db: DataSource,
    private readonly blobs: BlobStore,
    private readonly queue: JobQueue,
    private readonly leakage: LeakageService,
  ) {}

  async run(organiser: User, address: VersionAddress, requestId: string): Promise<Leakage> {
    const event = { action: 'leakage-audit-started' };
    const check = await this.change(organiser, address, event, async (manager, { id }) => {
      if (await manager.existsBy(TestSetVersion, { id, source: IsNull() })) {
        const detail = 'The files of this version were not kept. Push it again.';
        throw new ApiError(409, 'files-not-kept', detail);
      }
      const running = await manager.findOneBy(LeakageCheck, {
        testSetId: id,
        status: In(UNFINISHED),
      });
      return running ?? queueLeakageCheck(manager, id, requestId);
    });
    await this.queue.deliver('leakage', check);
    return this.leakage.state(organiser, address);
  }

  async recordScan(organiser: User, address: VersionAddress, scan: Scan): Promise<Leakage> {
    const { corpus, canaryFound } = scan;
    const event = { action: 'corpus-scan-recorded', canaryFound };
    await this.change(organiser, address, event, async (manager, { id }) => {
      const { manifest } = await manager.findOneOrFail(TestSetVersion, {
        select: { id: true, manifest: true },
        where: { id },
      });
      const tasks = checkScan(scan.tasks, manifest);
      await manager.delete(CorpusScan, { testSetId: id, corpus });
      await manager.insert(CorpusScan, { testSetId: id, corpus, canaryFound, tasks });
      await manager.update(TestSetVersion, id, { publishedLeakage: null });
    });
    return this.leakage.state(organiser, address);
  }

  async publish(organiser: User, address: VersionAddress, isPublished: boolean): Promise<Leakage> {
    const event = { action: isPublished ? 'leakage-published' : 'leakage-unpublished' };
    await this.change(organiser, address, event, async (manager, testSet) => {
      const publishedLeakage = isPublished ? summaryOf(await this.settled(manager, testSet)) : null;
      await manager.update(TestSetVersion, testSet.id, { publishedLeakage });
    });
    return this.leakage.state(organiser, address);
  }

  async clean(
    organiser: User,
    address: VersionAddress,
    chosen: Reason[],
    requestId: string,
  ): Promise<Leakage> {
    const reasons = [...new Set(chosen)];
    const event = { action: 'clean-version-requested', reasons };
    const cleaning = await this.change(organiser, address, event, async (manager, testSet) => {
      const examples = examplesFlagged(flagsOf(await this.settled(manager, testSet)), reasons);
      if (examples.length === 0) {
        const detail = `No example is flagged as ${reasons.join(' or ')}, so there is none to leave out.`;
        throw new ApiError(409, 'nothing-flagged', detail);
      }
      const testSetId = testSet.id;
      await manager.delete(Cleaning, { testSetId });
      return manager.save(
        manager.create(Cleaning, {
          testSetId,
          reasons,
          examples,
          exampleCount: examples.length,
          requestId,
        }),
      );
    });
    await this.queue.deliver('cleaning', cleaning);
    return this.leakage.state(organiser, address);
  }

  private change<Result>(
    organiser: User,
    address: VersionAddress,
    { action, ...details }: { action: string },
    act: (manager: EntityManager, testSet: TestSetVersion) => Promise<Result>,
  ): Promise<Result> {
    return this.db.transaction(async (manager) => {
      const { phase, testSet } = await findAuditedVersion(manager, address, 'exclusive');
      const result = await act(manager, testSet);
      await audit(manager, organiser, action, {
        benchmark: address.slug,
        details: { phase: phase.name, version: testSet.version, ...details },
      });
      return result;
    });
  }

  /** The findings, unless an audit is about to change them or there are none. */
  private async settled(manager: EntityManager, testSet: TestSetVersion): Promise<Findings> {
    const findings = await readFindings(manager, this.blobs, testSet);
    const { check, reports, scans } = findings;
    if (check && !isFinal(check.status)) {
      throw new ApiError(409, 'auditing', 'The audit is still running. Try again shortly.');
    }
    if (reports.length + scans.length === 0) {
      const detail =
        'This version has no leakage report. Run an audit, or send a scan of a corpus.';
      throw new ApiError(409, 'not-audited', detail);
    }
    return findings;
  }
}

function summaryOf({ reports, scans }: Findings): LeakageSummary {
  return {
    publishedAt: new Date().toISOString(),
    tasks: reports.map(({ name, fields, counts: { conflicts: _, ...counts } }) => ({
      name,
      fieldCount: fields.length,
      ...counts,
    })),
    scans: scans.map(summariseScan),
  };
}
