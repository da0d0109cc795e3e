import { offers, type Backend, type JobKind } from '@holdout/backend';
import { InputError } from '@holdout/formats';
import { Lease } from './lease.js';
import type { SandboxState } from './sandbox-state.js';

/** Does a claimed job, and returns its new status, or null if the lease was lost. An InputError rejects the job. */
export type Processor = (lease: Lease) => Promise<string | null>;

/**
 * A job with this many faults may be what kills its worker. A worker runs one such at a time, so
 * that a job beside it is not dragged down with it.
 */
const SUSPECT_FAULTS = 2;
/** Waiting does not mend a damaged blob. */
const MAX_FAULTS_OF_DAMAGE = 3;
const RENEWALS_PER_LEASE = 4;
const SANDBOX_ERRORS = ['no-sandbox', 'unknown-environment'];

/** Takes each delivered job from its claim to a final status, or back into the queue. */
export class JobRunner {
  private readonly running = new Set<Promise<void>>();
  private stopping = false;
  private runsSuspect = false;

  constructor(
    private readonly backend: Backend,
    private readonly sandbox: SandboxState,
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
    const { environments } = this.sandbox;
    const lease = await Lease.claim(this.backend, kind, delivered, environments);
    if (!lease) return;
    const { id, attempt, faults } = lease.job;
    // We claimed a different job, so enqueue this one again or it would be skipped.
    if (id !== delivered) await this.backend.queue.deliver(kind, { id, attempt: attempt - 1 });
    if (faults < SUSPECT_FAULTS) return this.attempt(lease, environments);
    if (this.runsSuspect) return lease.handBack(1);
    this.runsSuspect = true;
    await this.attempt(lease, environments).finally(() => (this.runsSuspect = false));
  }

  /** `environments` are those that this worker had at the claim. */
  private async attempt(lease: Lease, environments: string[]): Promise<void> {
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
    const heartbeat = setInterval(
      () => {
        lease.renew().catch((err: unknown) => log.warn({ err }, 'lease not renewed'));
      },
      (this.backend.config.leaseSeconds * 1000) / RENEWALS_PER_LEASE,
    );
    try {
      const status = await this.process(lease);
      if (status === 'queued') log.debug('job put off');
      else if (status)
        log.info({ status, ms: Math.round(performance.now() - started) }, 'job finished');
      else log.warn('lease lost; outcome dropped');
    } catch (err) {
      if (this.stopping) return await lease.handBack();
      const { code = '' } = err as NodeJS.ErrnoException;
      if (SANDBOX_ERRORS.includes(code)) {
        await this.sandbox.probe();
        // The worker is at fault, and now knows not to claim such a job.
        if (!offers(this.sandbox, environments)) return await lease.handBack();
      }
      log.error({ err }, 'job broke off');
      await lease.fault(code === 'BLOB_DAMAGED' ? MAX_FAULTS_OF_DAMAGE : undefined);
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
