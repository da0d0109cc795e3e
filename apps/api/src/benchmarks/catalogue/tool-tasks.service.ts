import { Readable } from 'node:stream';
import { BlobStore, liveTestSet, TestSetVersion } from '@holdout/backend';
import { parseDefinition, type PublicPhase, type ToolName, toolTask } from '@holdout/benchmark';
import { DEFAULT_LIMITS } from '@holdout/formats';
import { Injectable, type StreamableFile } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { DataSource } from 'typeorm';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { ApiError, explaining } from '../../platform/http/api-error.js';
import { attachment } from '../../platform/http/attachment.js';
import type { PhaseQuery } from '../../platform/http/schemas.js';
import { findCurrentPhase, phasesOf } from '../phases/board-context.js';

/** The API reads the questions itself, so larger downloads are passed over. */
const MOST_BYTES = 32 * 1024 * 1024;

/** Writes tasks for evaluation tools. It reads the manifest and the public downloads, and no test set. */
@Injectable()
export class ToolTasksService {
  /** Anyone may ask, so each is made once, and so is each refusal. */
  private readonly made = new LRUCache<string, Promise<Buffer>>({ max: 16 });

  constructor(
    private readonly db: DataSource,
    private readonly blobs: BlobStore,
  ) {}

  async get(slug: string, tool: ToolName, query: PhaseQuery): Promise<StreamableFile> {
    const { manager } = this.db;
    const benchmark = await findBenchmark(manager, slug);
    const phase = await findCurrentPhase(manager, benchmark, query.phase);
    const { id, manifest, source } = await manager.findOneOrFail(TestSetVersion, {
      select: { id: true, manifest: true as never, source: true as never },
      where: { phaseId: phase.id, version: phase.liveVersion },
    });
    const files = benchmark.downloads.filter(
      ({ name, bytes }) => !benchmark.withheldDownloads.includes(name) && bytes <= MOST_BYTES,
    );
    const allTasks: PublicPhase['allTasks'] = [];
    for (const one of await phasesOf(manager, benchmark)) {
      const { tasks } = await liveTestSet(manager, one);
      allTasks.push(...tasks.map(({ name, size }) => ({ phase: one.name, name, size })));
    }

    const known = { slug, canary: benchmark.canary, phase: phase.name, allTasks };
    const key = JSON.stringify([tool, id, known, files, source?.definition]);
    const make = (): Promise<Buffer> => {
      const definition = source ? parseDefinition(source.definition) : undefined;
      const downloads = files.map(({ name, blob }) => ({
        name,
        read: () => this.blobs.read(blob),
      }));
      const limits = { ...DEFAULT_LIMITS, unpackedBytes: MOST_BYTES };
      return toolTask(tool, { ...known, manifest, definition, downloads }, limits);
    };
    const making = this.made.get(key) ?? explaining('no-tool-task', make);
    this.made.set(key, making);
    const zip = await making.catch((error: unknown) => {
      if (!(error instanceof ApiError)) this.made.delete(key);
      throw error;
    });
    return attachment(Readable.from([zip]), `${slug}-${tool}.zip`, 'application/zip');
  }
}
