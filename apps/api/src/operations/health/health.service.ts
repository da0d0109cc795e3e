import {
  BlobStore,
  JobQueue,
  liveWorkers,
  repeat,
  StorageError,
  within,
  workersAreBusy,
  workersWithoutStore,
  type Config,
  type Log,
} from '@holdout/backend';
import {
  Inject,
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { DataSource } from 'typeorm';
import { CONFIG, LOG } from '../../platform/http/injection.js';
import type { Checks } from '../../platform/http/schemas.js';

const DEADLINE_MS = 2000;
/** Parts of a lease, which is 20 seconds by default. */
const PROBE_EVERY = 0.25;
const PROBE_LATE_AFTER = 0.5;

@Injectable()
export class HealthService implements OnApplicationBootstrap, OnModuleDestroy {
  private round: Promise<Checks> | undefined;
  /** What is down, and the last error of each. */
  private readonly down = new Map<keyof Checks, unknown>();
  private stopProbing: (() => Promise<void>) | undefined;

  constructor(
    private readonly db: DataSource,
    private readonly queue: JobQueue,
    private readonly blobs: BlobStore,
    @Inject(CONFIG) private readonly config: Config,
    @Inject(LOG) private readonly log: Log,
  ) {}

  /** The probe is sent on a timer, so that its fate is known when asked, and no caller adds jobs. */
  onApplicationBootstrap(): void {
    this.stopProbing = repeat(this.config.leaseSeconds * PROBE_EVERY * 1000, async () => {
      await this.probe('queue', this.queue.sendProbe());
    });
  }

  async onModuleDestroy(): Promise<void> {
    await this.stopProbing?.();
  }

  /** Callers share a round in progress, since the route is public and a round writes a file. */
  check(): Promise<Checks> {
    return (this.round ??= this.probeAll().finally(() => (this.round = undefined)));
  }

  /** Whether the last round found no room for files. */
  get isFull(): boolean {
    const error = this.down.get('blobs');
    return error instanceof StorageError && error.code === 'STORE_FULL';
  }

  private async probeAll(): Promise<Checks> {
    const workers = liveWorkers(this.db);
    const probeAge = this.queue.ping().then(() => this.queue.probeAge());
    const [database, queue, blobs] = await Promise.all([
      this.probe('database', workers),
      this.probe('queue', probeAge),
      this.probe('blobs', this.blobs.storage.check()),
    ]);
    if (database === 'down') return { database, queue, blobs, worker: 'unknown' };
    if ((await workers) === 0) return { database, queue, blobs, worker: 'down' };
    const waited = queue === 'ok' ? await probeAge : undefined;
    return {
      database,
      queue,
      blobs,
      worker: await this.probe('worker', this.takeJobs(await workers, waited)),
    };
  }

  /** Rejects if the workers, though alive, cannot use the blob store, or are idle and leave the probe in the queue. */
  private async takeJobs(workers: number, probeAge = 0): Promise<void> {
    const shutOut = await workersWithoutStore(this.db);
    if (shutOut.length >= workers)
      throw new Error(`No worker's scorer can use the blob store: ${shutOut[0].storeProblem}`);
    if (probeAge < this.config.leaseSeconds * PROBE_LATE_AFTER) return;
    if (await workersAreBusy(this.db)) return;
    // A worker whose long job has just ended may have taken it since.
    if ((await this.queue.probeAge()) === undefined) return;
    throw new Error('No worker takes jobs from this queue. Run `holdout doctor`.');
  }

  /** The cause may name an address, so it goes to the log alone, once for each outage. */
  private async probe(dependency: keyof Checks, answer: Promise<unknown>): Promise<'ok' | 'down'> {
    try {
      await within(DEADLINE_MS, answer);
      if (this.down.delete(dependency)) this.log.info({ dependency }, 'dependency back');
      return 'ok';
    } catch (err) {
      if (!this.down.has(dependency)) this.log.warn({ err, dependency }, 'dependency down');
      this.down.set(dependency, err);
      return 'down';
    }
  }
}
