import { setTimeout as sleep } from 'node:timers/promises';
import type { Backend } from '@holdout/backend';
import type { InputOf, OperationName, OutputOf } from './protocol.js';
import { ScorerProcess } from './scorer-process.js';

const CHECK_STORE_EVERY_MS = 1000;

/** Long-lived scorers: one kept warm, and as many more as jobs run at once. */
export class ScorerPool {
  private readonly idle: ScorerProcess[];
  private readonly busy = new Set<ScorerProcess>();
  private stopped = false;

  constructor(private readonly backend: Backend) {
    this.idle = [this.spawn()];
  }

  async run<Name extends OperationName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
    if (this.stopped) throw new Error('The worker is stopping');
    const scorer = this.take();
    this.busy.add(scorer);
    try {
      return (await scorer.run({ name, input })) as OutputOf<Name>;
    } catch (error) {
      if (String(error).includes('STORE_UNAVAILABLE')) await this.storeIsBack();
      throw error;
    } finally {
      this.busy.delete(scorer);
      this.idle.push(scorer);
    }
  }

  stop(): void {
    this.stopped = true;
    for (const scorer of [...this.idle, ...this.busy]) scorer.kill();
  }

  /** Waits for the blob store, so that an outage costs a job one attempt however long it lasts. */
  private async storeIsBack(): Promise<void> {
    const { blobs, log } = this.backend;
    for (let checks = 0; !this.stopped; checks++) {
      try {
        return await blobs.storage.check();
      } catch (err) {
        if (checks === 0) log.warn({ err }, 'job waits for the blob store');
        await sleep(CHECK_STORE_EVERY_MS);
      }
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
    const storage = { dataFolder: config.dataFolder, s3: config.s3 };
    const programs = { sandbox, programSeconds };
    const searchPath = process.env.PATH;
    return new ScorerProcess(
      { storage, dataKey, limits, memoryBytes, programs, searchPath },
      evaluationSeconds,
    );
  }
}
