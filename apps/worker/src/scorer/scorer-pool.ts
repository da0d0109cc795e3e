import { setTimeout as sleep } from 'node:timers/promises';
import type { Backend } from '@holdout/backend';
import type { InputOf, OperationName, OutputOf } from './protocol.js';
import { ScorerProcess } from './scorer-process.js';

const CHECK_STORE_EVERY_MS = 1000;

/** Long-lived scorers: one kept warm, and as many more as jobs run at once. */
export class ScorerPool {
  /** Why a scorer cannot use the blob store, for as long as that lasts. */
  storeProblem: string | null = null;
  private readonly idle: ScorerProcess[];
  private readonly busy = new Set<ScorerProcess>();
  private stopped = false;

  constructor(private readonly backend: Backend) {
    this.idle = [this.spawn()];
    // So that a scorer that cannot reach S3 shows before the first job.
    if (backend.config.s3) void this.storeIsBack();
  }

  async run<Name extends OperationName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
    try {
      return await this.runOnce(name, input);
    } catch (error) {
      if (/STORE_(UNAVAILABLE|FULL)/.test(String(error))) await this.storeIsBack();
      throw error;
    }
  }

  stop(): void {
    this.stopped = true;
    for (const scorer of [...this.idle, ...this.busy]) scorer.kill();
  }

  /**
   * Waits for the blob store, so that an outage costs a job one attempt however long it lasts. A
   * scorer does the asking, since it may be shut out where the worker is not.
   */
  private async storeIsBack(): Promise<void> {
    for (let checks = 0; !this.stopped; checks++) {
      const problem = await this.runOnce('storeProblem', undefined).catch(() => null);
      this.storeProblem = problem;
      if (problem === null) return;
      if (checks === 0) this.backend.log.warn({ problem }, 'job waits for the blob store');
      await sleep(CHECK_STORE_EVERY_MS);
    }
  }

  private async runOnce<Name extends OperationName>(
    name: Name,
    input: InputOf<Name>,
  ): Promise<OutputOf<Name>> {
    if (this.stopped) throw new Error('The worker is stopping');
    const scorer = this.take();
    this.busy.add(scorer);
    try {
      return (await scorer.run({ name, input })) as OutputOf<Name>;
    } finally {
      this.busy.delete(scorer);
      this.idle.push(scorer);
    }
  }

  /** Takes the most recently used scorer, whose labels are likeliest to be cached. */
  private take(): ScorerProcess {
    const scorer = this.idle.pop() ?? this.spawn();
    return scorer.isAlive ? scorer : this.take();
  }

  private spawn(): ScorerProcess {
    const { dataKey, config } = this.backend;
    const {
      limits,
      evaluationBytes: memoryBytes,
      evaluationSeconds,
      sandbox,
      programSeconds,
    } = config;
    const storage = { dataFolder: config.dataFolder, s3: config.s3, spareBytes: config.spareBytes };
    const programs = { sandbox, programSeconds };
    const searchPath = process.env.PATH;
    return new ScorerProcess(
      { storage, dataKey, limits, memoryBytes, programs, searchPath },
      evaluationSeconds,
    );
  }
}
