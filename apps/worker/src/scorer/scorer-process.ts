import { fork, type ChildProcess } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { InputError } from '@holdout/formats';
import { OUT_OF_MEMORY, type Reply, type Request, type Setup, type Waiting } from './protocol.js';
import { storeEnvironment } from './store-environment.js';

const MIB = 1024 * 1024;

/** Lets readers go first on a small machine. Call it right after forking, so that later threads inherit it. */
function lowerPriority({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined) setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // The child has a lower priority already, or the system allows no change.
  }
}

/** A child process that does one request at a time, and is killed if it takes too much. */
export class ScorerProcess {
  isAlive = true;
  private readonly child: ChildProcess;
  private pending: { resolve(reply: Reply): void; reject(error: Error): void } | undefined;
  /** The limit that the input broke, if that is why the process died or is being killed. */
  private cause: Error | undefined;
  /** An organiser's program has limits of its own, so its time is not counted here. */
  private waitsForProgram = false;

  constructor(
    setup: Setup,
    private readonly seconds: number,
  ) {
    const mebibytes = setup.memoryBytes / MIB;
    this.child = fork(new URL('./scorer.js', import.meta.url), {
      env: setup.storage.s3 ? storeEnvironment() : {},
      execArgv: [`--max-old-space-size=${mebibytes}`, '--expose-gc'],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    lowerPriority(this.child);
    // Standard error is searched and not logged: a crash could print what it was reading.
    this.child.stderr?.on('data', (text: Buffer) => {
      if (!text.includes(OUT_OF_MEMORY)) return;
      this.cause ??= new InputError({
        code: 'memory-limit',
        message:
          `Reading and scoring these files needs more than the limit of ${mebibytes} MiB of ` +
          'memory. Send only the predictions, or ask the admin to raise the limit.',
      });
    });
    const died = (how: unknown): void => {
      this.kill();
      this.pending?.reject(this.cause ?? new Error(`The scorer ended (${String(how)})`));
    };
    this.child.on('error', died).on('close', (code, signal) => died(signal ?? code));
    this.child.on('message', (message: Reply | Waiting) => {
      if ('waitsForProgram' in message) this.waitsForProgram = message.waitsForProgram;
      else this.pending?.resolve(message);
    });
    this.child.send(setup);
  }

  async run(request: Request): Promise<unknown> {
    // Counted in ticks, so that the time for which this worker was frozen rejects nobody's files.
    let ticks = 0;
    const timer = setInterval(() => {
      if (!this.waitsForProgram && ++ticks >= this.seconds) this.timeOut();
    }, 1000);
    try {
      const reply = await new Promise<Reply>((resolve, reject) => {
        this.pending = { resolve, reject };
        this.child.send(request);
      });
      if ('problems' in reply) throw new InputError(reply.problems);
      if ('fault' in reply) {
        const [code] = reply.fault.split('\n');
        throw Object.assign(new Error(`The scorer failed: ${reply.fault}`), { code });
      }
      return reply.output;
    } finally {
      clearInterval(timer);
    }
  }

  kill(): void {
    this.isAlive = false;
    this.child.kill('SIGKILL');
  }

  private timeOut(): void {
    this.cause ??= new InputError({
      code: 'time-limit',
      message:
        `Reading and scoring these files takes longer than the limit of ${this.seconds} ` +
        'seconds. Send only the predictions, or ask the admin to raise the limit.',
    });
    this.kill();
  }
}
