import { Benchmark, Board, Phase, TestSetVersion, Track } from '@holdout/backend';
import type { Manifest } from '@holdout/benchmark';
import { quote, quoteSome } from '@holdout/formats';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { ApiError } from '../http/api-error.js';
import type { BoardQuery, PageQuery, PhaseQuery } from '../http/schemas.js';
import { release } from '../results/release.js';
import type { BenchmarkList, BenchmarkView } from './benchmarks.schemas.js';
import { findBenchmark } from './find-benchmark.js';

/** Where a submission goes, and what a board shows. */
export interface Venue {
  benchmark: Benchmark;
  phase: Phase;
  track: Track;
}

const listed = ({ slug, title, createdAt }: Benchmark): BenchmarkList['benchmarks'][number] => ({
  slug,
  title,
  createdAt: createdAt.toISOString(),
});

@Injectable()
export class BenchmarksService {
  constructor(private readonly db: DataSource) {}

  async list({ limit, offset }: PageQuery): Promise<BenchmarkList> {
    const page = { order: { slug: 'ASC' as const }, skip: offset, take: limit };
    const [benchmarks, total] = await this.db.manager.findAndCount(Benchmark, page);
    return { total, benchmarks: benchmarks.map(listed) };
  }

  async describe(slug: string): Promise<BenchmarkView> {
    const { benchmark, phases, tracks } = await this.load(slug);
    const boards = await this.db.manager.find(Board, {
      where: phases.map(({ id, liveVersion }) => ({
        testSet: { phaseId: id, version: liveVersion },
      })),
      relations: { testSet: true, track: true },
    });
    const boardsOf = ({ id }: Phase): Board[] =>
      boards.filter(({ testSet }) => testSet.phaseId === id);
    return {
      ...listed(benchmark),
      phases: phases.map((phase) => {
        const { name, feedback, quota, ceiling } = phase;
        const { version, seeds, tasks } = boardsOf(phase)[0].testSet;
        return { name, feedback, quota, version, seeds, ceiling, tasks };
      }),
      tracks: tracks.map(({ name, tasks }) => ({ name, tasks })),
      boards: phases.flatMap((phase) =>
        boardsOf(phase).map(({ track, resolution }) => ({
          phase: phase.name,
          track: track.name,
          resolution: release(phase, resolution),
        })),
      ),
    };
  }

  async manifest(
    slug: string,
    query: PhaseQuery,
  ): Promise<Manifest & { phase: string; version: number }> {
    const phase = choose('phase', (await this.load(slug)).phases, query.phase);
    const { version, manifest } = await this.db.manager.findOneOrFail(TestSetVersion, {
      select: { id: true, version: true, manifest: true as never },
      where: { phaseId: phase.id, version: phase.liveVersion },
    });
    return { phase: phase.name, version, ...manifest };
  }

  async venue(slug: string, query: BoardQuery): Promise<Venue> {
    const { benchmark, phases, tracks } = await this.load(slug);
    const phase = choose('phase', phases, query.phase);
    return { benchmark, phase, track: choose('track', tracks, query.track) };
  }

  private async load(
    slug: string,
  ): Promise<{ benchmark: Benchmark; phases: Phase[]; tracks: Track[] }> {
    const { manager } = this.db;
    const benchmark = await findBenchmark(manager, slug);
    const where = { benchmarkId: benchmark.id };
    const [phases, tracks] = await Promise.all([
      manager.findBy(Phase, where),
      manager.findBy(Track, where),
    ]);
    return { benchmark, phases, tracks };
  }
}

function choose<Part extends { name: string }>(kind: string, parts: Part[], name?: string): Part {
  const matches = parts.filter((part) => name === undefined || part.name === name);
  if (matches.length === 1) return matches[0];
  const choices = `Choose one of ${quoteSome(
    parts.map((part) => part.name),
    20,
  )}.`;
  throw name === undefined
    ? new ApiError(400, `${kind}-required`, `This benchmark has several ${kind}s. ${choices}`)
    : new ApiError(404, 'not-found', `There is no ${kind} ${quote(name)}. ${choices}`);
}
