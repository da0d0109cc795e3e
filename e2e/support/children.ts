// The benchmarks use this too, so it needs nothing of Jest. Tests import it through processes.ts.
import { spawn, type SpawnOptions } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export type Env = Record<string, string | undefined>;

const running = new Set<Child>();
const folders: string[] = [];
const claims: Socket[] = [];

/** Ends what was left running, removes the temporary folders and gives up the ports. */
export async function cleanUp() {
  for (const child of [...running].reverse()) await child.stop(child.lastSignal);
  for (const folder of folders.splice(0)) {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
  for (const claim of claims.splice(0)) claim.close();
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
    if (await claimPort(port)) return port;
  }
}

/**
 * Keeps a port from every other test, in any process, until `cleanUp`: also while its server is
 * starting or stopped. The claim is the UDP port of that number, which the servers leave alone.
 */
export async function claimPort(port: number) {
  const claim = createSocket('udp4').unref();
  try {
    await once(claim.bind(port, '127.0.0.1'), 'listening');
    const server = createServer().listen(port, '127.0.0.1');
    await once(server, 'listening');
    await once(server.close(), 'close');
  } catch (error) {
    claim.close();
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return false;
    throw error;
  }
  claims.push(claim);
  return true;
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
