import {
  BlobStore,
  Board,
  liveTestSet,
  loadState,
  PHASES_ONLY,
  TestSetVersion,
  type Benchmark,
  type User,
} from '@holdout/backend';
import type { Manifest } from '@holdout/benchmark';
import { decodeText } from '@holdout/formats';
import { isRecord, noticesOf, revealDue, statusAt } from '@holdout/rules';
import { Injectable, type StreamableFile } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { organises } from '../../platform/access/roles.js';
import { notFound } from '../../platform/http/api-error.js';
import { attachment } from '../../platform/http/attachment.js';
import type { PageQuery, PhaseQuery } from '../../platform/http/schemas.js';
import { boardView, releaseResolution } from '../results/release.js';
import {
  describePolicy,
  type BenchmarkList,
  type BenchmarkView,
  type PageView,
} from './benchmarks.schemas.js';
import { pastReveals } from '../reveals/past-reveals.js';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { inputsPublishedOf } from '../phases/inputs-published.js';
import { summariesOf } from './summaries.js';
import { findCurrentPhase, phasesOf } from '../phases/board-context.js';
import { visibleBenchmarks } from '../../platform/access/visibility.js';

function listed({
  slug,
  title,
  status,
  visibility,
  createdAt,
}: Benchmark): Omit<BenchmarkList['benchmarks'][number], 'summary'> {
  return { slug, title, status, visibility, createdAt: createdAt.toISOString() };
}

@Injectable()
export class BenchmarksService {
  constructor(
    private readonly db: DataSource,
    private readonly blobs: BlobStore,
  ) {}

  list(caller: User | undefined, { limit, offset }: PageQuery): Promise<BenchmarkList> {
    // One snapshot, so that a push or purge cannot take a phase away between the queries.
    return this.db.transaction('REPEATABLE READ', async (manager) => {
      const page = visibleBenchmarks(manager, caller).orderBy('b.slug').offset(offset).limit(limit);
      const [benchmarks, total] = await page.getManyAndCount();
      const summaries = await summariesOf(manager, benchmarks);
      return {
        total,
        benchmarks: benchmarks.map((one, at) => ({ ...listed(one), summary: summaries[at] })),
      };
    });
  }

  describe(caller: User | undefined, slug: string): Promise<BenchmarkView> {
    return this.db.transaction('REPEATABLE READ', (manager) => this.viewOf(manager, caller, slug));
  }

  private async viewOf(
    manager: EntityManager,
    caller: User | undefined,
    slug: string,
  ): Promise<BenchmarkView> {
    const benchmark = await findBenchmark(manager, slug);
    const { description, downloads, withheldDownloads, pages, canary, fields } = benchmark;
    const [state, now] = [await loadState(manager, benchmark, PHASES_ONLY), new Date()];
    const warnings = caller && (await organises(manager, caller, slug)) ? noticesOf(state) : [];
    const view: BenchmarkView = {
      ...listed(benchmark),
      description,
      downloads: downloads
        .filter(({ name }) => !withheldDownloads.includes(name))
        .map(({ name, bytes }) => ({ name, bytes })),
      ...(pages.length > 0 && {
        pages: pages.map(({ name, title, file }) => ({ name, title, file })),
      }),
      canary,
      ...(fields.length > 0 && { fields }),
      ...(warnings.length > 0 && { warnings }),
      phases: [],
      boards: [],
    };
    for (const phase of await phasesOf(manager, benchmark)) {
      const { name, feedback, quota, ceiling, final, reveals } = phase;
      const testSet = await liveTestSet(manager, phase);
      const { id: testSetId, version, seeds, tasks, tracks } = testSet;
      const [opens, closes, at, due] = [
        phase.opens,
        phase.closes,
        phase.revealAt,
        revealDue(state, phase),
      ].map((time) => time?.toISOString() ?? null);
      const { revealEvery: every, revealEntries: entries } = phase;
      const reveal = { at, every, due, entries, count: reveals, past: pastReveals(phase) };
      view.phases.push({
        ...{ name, feedback, policy: describePolicy(phase), quota },
        ...{ state: statusAt(phase, now), opens, closes, final, reveal },
        record: isRecord(state, phase, now),
        late: phase.settledAt !== null,
        withheld: testSet.withheld.length > 0,
        inputsPublished: inputsPublishedOf(phase),
        ...{ version, seeds, ceiling, tasks, tracks },
      });

      const shown = boardView(phase, testSet);
      const boards = await manager.find(Board, {
        where: { testSetId, kind: shown.kind },
        relations: { track: true },
        order: { track: { name: 'ASC' } },
      });
      for (const { track, resolution } of boards) {
        view.boards.push({
          phase: name,
          track: track.name,
          resolution: releaseResolution(shown, resolution),
        });
      }
    }
    return view;
  }

  async manifest(
    slug: string,
    query: PhaseQuery,
  ): Promise<Manifest & { phase: string; version: number }> {
    const { manager } = this.db;
    const phase = await findCurrentPhase(manager, await findBenchmark(manager, slug), query.phase);
    const { version, manifest } = await manager.findOneOrFail(TestSetVersion, {
      select: { id: true, version: true, manifest: true as never },
      where: { phaseId: phase.id, version: phase.liveVersion },
    });
    return { phase: phase.name, version, ...manifest };
  }

  async sample(slug: string, query: PhaseQuery): Promise<StreamableFile> {
    const { manager } = this.db;
    const phase = await findCurrentPhase(manager, await findBenchmark(manager, slug), query.phase);
    const { sampleBlob } = await liveTestSet(manager, phase);
    return attachment(this.blobs.stream(sampleBlob), 'sample-submission.zip', 'application/zip');
  }

  async page(slug: string, name: string): Promise<PageView> {
    const { pages } = await findBenchmark(this.db.manager, slug);
    const page = pages.find((one) => one.name === name);
    if (!page) throw notFound('page', name);
    const { title, file, blob } = page;
    return { name, title, file, text: decodeText(await this.blobs.read(blob), name) };
  }

  async download(slug: string, name: string): Promise<StreamableFile> {
    const { downloads, withheldDownloads } = await findBenchmark(this.db.manager, slug);
    const file = downloads.find((download) => download.name === name);
    if (!file || withheldDownloads.includes(name)) throw notFound('download', name);
    return attachment(this.blobs.stream(file.blob), name, 'application/octet-stream');
  }
}
