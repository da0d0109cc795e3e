import { BlobStore, JobQueue, liveWorkers, within, type Log } from '@holdout/backend';
import { Inject, Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { LOG } from '../../platform/http/injection.js';
import type { Checks } from '../../platform/http/schemas.js';
import type { Dependency } from './health.schemas.js';

const DEADLINE_MS = 2000;

@Injectable()
export class HealthService {
  private round: Promise<Checks> | undefined;
  private readonly down = new Set<Dependency>();

  constructor(
    private readonly db: DataSource,
    private readonly queue: JobQueue,
    private readonly blobs: BlobStore,
    @Inject(LOG) private readonly log: Log,
  ) {}

  /** Callers share a round in progress, since the route is public and a round writes a file. */
  check(): Promise<Checks> {
    return (this.round ??= this.probeAll().finally(() => (this.round = undefined)));
  }

  private async probeAll(): Promise<Checks> {
    const workers = liveWorkers(this.db);
    const [database, queue, blobs] = await Promise.all([
      this.probe('database', workers),
      this.probe('queue', this.queue.ping()),
      this.probe('blobs', this.blobs.storage.check()),
    ]);
    if (database === 'down') return { database, queue, blobs, worker: 'unknown' };
    return { database, queue, blobs, worker: (await workers) > 0 ? 'ok' : 'down' };
  }

  /** The cause may name an address, so it goes to the log alone, once for each outage. */
  private async probe(dependency: Dependency, answer: Promise<unknown>): Promise<'ok' | 'down'> {
    try {
      await within(DEADLINE_MS, answer);
      if (this.down.delete(dependency)) this.log.info({ dependency }, 'dependency back');
      return 'ok';
    } catch (err) {
      if (!this.down.has(dependency)) this.log.warn({ err, dependency }, 'dependency down');
      this.down.add(dependency);
      return 'down';
    }
  }
}
