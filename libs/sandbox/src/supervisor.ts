import type { ChildProcess } from 'node:child_process';
import type { Results } from './files.js';
import type { Limit, ProgramOutcome } from './run.js';
import { describeLimit, type SandboxLimits } from './settings.js';

const TAIL_BYTES = 16 * 1024;

/** Keeps the end of what a run prints, and ends the run at the limits on time and output. */
export class Supervisor {
  /** The exit code, once the process has ended and all that it printed is read. */
  readonly ended: Promise<number | null>;
  private readonly tails = { stdout: Buffer.alloc(0), stderr: Buffer.alloc(0) };
  private readonly start = performance.now();
  private exceeded?: Limit;

  constructor(
    child: ChildProcess,
    private readonly limits: SandboxLimits,
    private readonly kill: () => void,
  ) {
    let printed = 0;
    for (const name of ['stdout', 'stderr'] as const) {
      child[name]!.on('data', (chunk: Buffer) => {
        this.tails[name] = Buffer.concat([this.tails[name], chunk]).subarray(-TAIL_BYTES);
        printed += chunk.length;
        if (printed > limits.outputBytes) this.stop('output');
      });
    }
    // A process that cannot be started emits `error`, and then `close`.
    child.on('error', (error) => (this.tails.stderr = Buffer.from(error.message)));
    const timer = setTimeout(() => this.stop('time'), Math.min(limits.seconds * 1000, 2 ** 31 - 1));
    child.on('exit', () => clearTimeout(timer));
    this.ended = new Promise((resolve) =>
      child.on('close', (code) => {
        clearTimeout(timer);
        resolve(code);
      }),
    );
  }

  get stopped(): boolean {
    return this.exceeded !== undefined;
  }

  get stderr(): string {
    return this.tails.stderr.toString();
  }

  stop(limit: Limit): void {
    if (this.stopped) return;
    this.exceeded = limit;
    this.kill();
  }

  /** A run that passed a limit has no results, since they may be half written. */
  async outcome(read: () => Promise<Results>): Promise<ProgramOutcome> {
    const exitCode = await this.ended;
    const results = this.stopped ? undefined : await read();
    const limit = results?.tooLarge ? 'output' : this.exceeded;
    return {
      ...(results && !limit
        ? { exitCode, outputs: results.outputs, irregular: results.irregular }
        : { exitCode: null, outputs: new Map<string, Buffer>(), irregular: [] }),
      ...(limit && { exceeded: describeLimit(limit, this.limits) }),
      stdout: this.tails.stdout.toString(),
      stderr: this.stderr,
      milliseconds: Math.round(performance.now() - this.start),
    };
  }
}

/** Kills a process, or with a negative id a group, unless it has ended already. */
export function killIfAlive(id: number): void {
  try {
    process.kill(id, 'SIGKILL');
  } catch (error) {
    // macOS answers EPERM for a group that has only zombies left.
    if (!['ESRCH', 'EPERM'].includes((error as NodeJS.ErrnoException).code!)) throw error;
  }
}
