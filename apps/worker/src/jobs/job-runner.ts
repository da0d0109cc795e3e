import type { Backend, JobKind } from '@holdout/backend';
import { InputError } from '@holdout/formats';
import { Lease, RENEW_EVERY_MS } from './lease.js';

/** Does a claimed job, and returns its new status, or null if the lease was lost. An InputError rejects the job. */
export type Processor = (lease: Lease) => Promise<string | null>;

/** Takes each delivered job from its claim to a final status, or back into the queue. */
export class JobRunner {
  private readonly running = new Set<Promise<void>>();
  private stopping = false;

  constructor(
    private readonly backend: Backend,
    private readonly processors: Record<JobKind, Processor>,
  ) {}

  async run(kind: JobKind, id: string): Promise<void> {
    if (this.stopping) return;
    const run = this.attempt(kind, id).catch((err: unknown) => {
      this.backend.log.error({ err, kind, id }, 'job left to the reconciler');
    });
    this.running.add(run);
    await run;
    this.running.delete(run);
  }

  /** Takes no more jobs, and waits for those in progress. */
  async stop(): Promise<void> {
    this.stopping = true;
    await Promise.all(this.running);
  }

  private async attempt(kind: JobKind, id: string): Promise<void> {
    const lease = await Lease.claim(this.backend.db, kind, id);
    if (!lease) return;
    const log = this.backend.log.child({ kind, id, attempt: lease.job.attempt });
    const started = performance.now();
    const heartbeat = setInterval(() => {
      lease.renew().catch((err: unknown) => log.warn({ err }, 'lease not renewed'));
    }, RENEW_EVERY_MS);
    try {
      const status = await this.process(lease);
      if (status === 'queued') log.debug('job put off');
      else if (status)
        log.info({ status, ms: Math.round(performance.now() - started) }, 'job finished');
      else log.warn('lease lost; outcome dropped');
    } catch (err) {
      if (this.stopping) return await lease.handBack();
      log.error({ err }, 'job broke off');
      await lease.fault();
    } finally {
      clearInterval(heartbeat);
    }
  }

  private async process(lease: Lease): Promise<string | null> {
    try {
      return await this.processors[lease.kind](lease);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { problems } = error;
      return lease.finish(() => Promise.resolve({ status: 'rejected', problems }));
    }
  }
}
