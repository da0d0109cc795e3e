import type { Backend, JobKind } from '@holdout/backend';
import { InputError } from '@holdout/formats';
import { Lease, RENEW_EVERY_MS } from './lease.js';

/** Does a claimed job, and returns its new status, or null if the lease was lost. An InputError rejects the job. */
export type Processor = (lease: Lease) => Promise<string | null>;

/**
 * A job with this many faults may be what kills its worker. A worker runs one such at a time, so
 * that a job beside it is not dragged down with it.
 */
const SUSPECT_FAULTS = 2;
/** Waiting does not mend a damaged blob. */
const MAX_FAULTS_OF_DAMAGE = 3;

/** Takes each delivered job from its claim to a final status, or back into the queue. */
export class JobRunner {
  private readonly running = new Set<Promise<void>>();
  private stopping = false;
  private runsSuspect = false;

  constructor(
    private readonly backend: Backend,
    private readonly processors: Record<JobKind, Processor>,
  ) {}

  async run(kind: JobKind, id: string): Promise<void> {
    if (this.stopping) return;
    const run = this.take(kind, id).catch((err: unknown) => {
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

  private async take(kind: JobKind, delivered: string): Promise<void> {
    const lease = await Lease.claim(this.backend.db, kind, delivered);
    if (!lease) return;
    const { id, attempt, faults } = lease.job;
    // It has used another job's message, so its own must be there for that job.
    if (id !== delivered) await this.backend.queue.deliver(kind, { id, attempt: attempt - 1 });
    if (faults < SUSPECT_FAULTS) return this.attempt(lease);
    if (this.runsSuspect) return lease.handBack(1);
    this.runsSuspect = true;
    await this.attempt(lease).finally(() => (this.runsSuspect = false));
  }

  private async attempt(lease: Lease): Promise<void> {
    const {
      kind,
      job: { id },
    } = lease;
    const log = this.backend.log.child({
      kind,
      id,
      attempt: lease.job.attempt,
      requestId: lease.job.requestId,
    });
    log.debug('job started');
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
      const isDamage = (err as NodeJS.ErrnoException).code === 'BLOB_DAMAGED';
      await lease.fault(isDamage ? MAX_FAULTS_OF_DAMAGE : undefined);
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
