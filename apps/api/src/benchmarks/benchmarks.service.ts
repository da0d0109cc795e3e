import {
  BlobStore,
  Board,
  liveTestSet,
  TestSetVersion,
  type Benchmark,
  type User,
} from '@holdout/backend';
import type { Manifest } from '@holdout/benchmark';
import { Injectable, type StreamableFile } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { notFound } from '../http/api-error.js';
import { attachment } from '../http/attachment.js';
import type { PageQuery, PhaseQuery } from '../http/schemas.js';
import { boardView, releaseResolution } from '../results/release.js';
import type { BenchmarkList, BenchmarkView } from './benchmarks.schemas.js';
import { findBenchmark } from './find-benchmark.js';
import { inputsPublishedOf } from './inputs-published.js';
import { summariesOf } from './summaries.js';
import { findCurrentPhase, phasesOf, stateOf } from './venue.js';
import { visibleBenchmarks } from './visibility.js';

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

  async describe(slug: string): Promise<BenchmarkView> {
    const { manager } = this.db;
    const benchmark = await findBenchmark(manager, slug);
    const { description, downloads, canary } = benchmark;
    const view: BenchmarkView = {
      ...listed(benchmark),
      description,
      downloads: downloads.map(({ name, bytes }) => ({ name, bytes })),
      canary,
      phases: [],
      boards: [],
    };
    for (const phase of await phasesOf(manager, benchmark)) {
      const { name, feedback, quota, ceiling, final, reveals } = phase;
      const { id: testSetId, version, seeds, tasks, tracks } = await liveTestSet(manager, phase);
      const [opens, closes, at] = [phase.opens, phase.closes, phase.revealAt].map(
        (time) => time?.toISOString() ?? null,
      );
      const reveal = { at, entries: phase.revealEntries, count: reveals };
      const schedule = { state: stateOf(phase), opens, closes, final, reveal };
      view.phases.push({
        name,
        feedback,
        quota,
        ...schedule,
        inputsPublished: inputsPublishedOf(phase),
        version,
        seeds,
        ceiling,
        tasks,
        tracks,
      });

      const shown = boardView(phase, {});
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
    const phase = await findCurrentPhase(manager, slug, query.phase);
    const { version, manifest } = await manager.findOneOrFail(TestSetVersion, {
      select: { id: true, version: true, manifest: true as never },
      where: { phaseId: phase.id, version: phase.liveVersion },
    });
    return { phase: phase.name, version, ...manifest };
  }

  async sample(slug: string, query: PhaseQuery): Promise<StreamableFile> {
    const { manager } = this.db;
    const phase = await findCurrentPhase(manager, slug, query.phase);
    const { sampleBlob } = await liveTestSet(manager, phase);
    return attachment(this.blobs.stream(sampleBlob), 'sample-submission.zip', 'application/zip');
  }

  async download(slug: string, name: string): Promise<StreamableFile> {
    const { downloads } = await findBenchmark(this.db.manager, slug);
    const file = downloads.find((download) => download.name === name);
    if (!file) throw notFound('download', name);
    return attachment(this.blobs.stream(file.blob), name, 'application/octet-stream');
  }
}
