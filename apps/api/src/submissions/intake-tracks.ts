import { randomUUID } from 'node:crypto';
import { BlobStore, TestSetVersion, type Config, type StoredFile } from '@holdout/backend';
import { findTracks, noTracks, type FoundTracks } from '@holdout/benchmark';
import { listUploads, type Bundle, type Problem } from '@holdout/formats';
import type { TrackToEnter } from '@holdout/rules';
import { Inject, Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { explaining } from '../platform/http/api-error.js';
import { CONFIG } from '../platform/http/injection.js';

/** What an upload's names say in one phase. */
export interface TracksInPhase extends FoundTracks<TrackToEnter> {
  phaseId: string;
  ifNone: Problem;
}

/** Lists the names in uploads. It takes one at a time, since each is in memory meanwhile. */
@Injectable()
export class UploadLister {
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly blobs: BlobStore,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  list(files: StoredFile[]): Promise<Bundle[]> {
    const sources = files.map(({ name, blob }) => ({ name, read: () => this.blobs.read(blob) }));
    const listing = this.last.then(() => listUploads(sources, this.config.limits));
    this.last = listing.catch(() => {});
    return explaining('invalid-upload', () => listing);
  }
}

/** For every phase, since the rules choose among them. Hold the benchmark's lock. */
export async function tracksInPhases(
  manager: EntityManager,
  benchmarkId: string,
  bundles: Bundle[],
): Promise<TracksInPhase[]> {
  const live = await manager
    .createQueryBuilder(TestSetVersion, 'version')
    .innerJoin('version.phase', 'phase', 'phase.liveVersion = version.version')
    .where('phase.benchmarkId = :benchmarkId', { benchmarkId })
    .getMany();
  return live.map(({ phaseId, tasks, tracks: all }) => {
    const { tracks, ignored } = findTracks(bundles, tasks, all);
    return {
      ...{ phaseId, ignored, ifNone: noTracks(tasks, ignored) },
      tracks: tracks.map(({ name }) => ({ phaseId, name, newEntryId: randomUUID() })),
    };
  });
}
