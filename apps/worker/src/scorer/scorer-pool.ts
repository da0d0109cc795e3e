import type { Backend } from '@holdout/backend';
import type { InputOf, OperationName, OutputOf } from './protocol.js';
import { ScorerProcess } from './scorer-process.js';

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
    } finally {
      this.busy.delete(scorer);
      this.idle.push(scorer);
    }
  }

  stop(): void {
    this.stopped = true;
    for (const scorer of [...this.idle, ...this.busy]) scorer.kill();
  }

  /** The last one used, whose labels are likeliest to be cached. */
  private take(): ScorerProcess {
    const scorer = this.idle.pop() ?? this.spawn();
    return scorer.isAlive ? scorer : this.take();
  }

  private spawn(): ScorerProcess {
    const { dataKey, config } = this.backend;
    const { limits, evaluationBytes: memoryBytes, evaluationSeconds } = config;
    const storage = { dataFolder: config.dataFolder };
    const setup = { storage, dataKey, limits, memoryBytes };
    return new ScorerProcess(setup, evaluationSeconds);
  }
}
