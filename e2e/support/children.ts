// The benchmarks use this too, so it needs nothing of Jest. Tests import it through processes.ts.
import { spawn, type SpawnOptions } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export type Env = Record<string, string | undefined>;

const running = new Set<Child>();
const folders: string[] = [];

/** Ends what was left running, and removes the temporary folders. */
export async function cleanUp() {
  for (const child of [...running].reverse()) await child.stop(child.lastSignal);
  for (const folder of folders.splice(0)) {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

export function temporaryFolder() {
  folders.push(mkdtempSync(join(tmpdir(), 'holdout-test-')));
  return folders.at(-1)!;
}

/** Calls `look` until it returns a truthy value, and returns that value. */
export async function eventually<T>(look: () => T | Promise<T>, seconds = 60) {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const value = await look();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Not within ${seconds} s: ${look.toString()}`);
    await sleep(20);
  }
}

/**
 * A port below those that the system hands out. It could give one of those to any connection or
 * other server before this one's server has started.
 */
export async function freePort() {
  for (;;) {
    const port = randomInt(12_000, 32_768);
    const server = createServer().listen(port, '127.0.0.1');
    try {
      await once(server, 'listening');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') continue;
      throw error;
    }
    await once(server.close(), 'close');
    return port;
  }
}

export class Child {
  stdout = '';
  stderr = '';
  /** The signal that `cleanUp` ends it with. */
  lastSignal: NodeJS.Signals = 'SIGKILL';
  readonly process;
  readonly exit: Promise<number | null>;

  constructor(command: string, args: string[], options: SpawnOptions = {}) {
    this.process = spawn(command, args, { ...options, stdio: 'pipe' });
    this.process.stdout.setEncoding('utf8').on('data', (text: string) => (this.stdout += text));
    this.process.stderr.setEncoding('utf8').on('data', (text: string) => (this.stderr += text));
    running.add(this);
    this.exit = once(this.process, 'close')
      .then(([code]) => code as number | null)
      .finally(() => running.delete(this));
  }

  /** Waits until its output matches the pattern, and returns the match. */
  prints(pattern: RegExp) {
    return eventually(() => {
      const match = pattern.exec(this.stdout + this.stderr);
      if (!match && !running.has(this)) throw new Error(`It ended:\n${this.stdout}${this.stderr}`);
      return match;
    });
  }

  stop(signal: NodeJS.Signals = 'SIGINT') {
    this.process.kill(signal);
    return this.exit;
  }
}
