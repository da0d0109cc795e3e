// A light HTTP client. It reads each body into one buffer, and neither parses nor inflates it.
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { secondsOf } from './measure.js';

const CONNECTIONS = 64;
const READ_EVERY_MS = 5;
const buffer = Buffer.alloc(2 ** 20);

/** A connection that is kept alive, for one GET at a time. */
export class Reader {
  private readonly socket: Socket;
  private pending: { resolve(): void; reject(error: Error): void } | undefined;
  private bytesLeft = 0;

  constructor(url: string) {
    const { hostname: host, port } = new URL(url);
    const onread = { buffer, callback: (length: number): boolean => this.receive(length) };
    this.socket = connect({ host, port: Number(port), noDelay: true, onread });
    this.socket.on('error', (error) => this.pending?.reject(error));
    this.socket.on('end', () => this.pending?.reject(new Error('The server hung up.')));
  }

  /** Returns after the last byte of a 200. Each of the `headers` ends in CRLF. */
  get(path: string, headers = ''): Promise<void> {
    return new Promise((resolve, reject) => {
      this.pending = { resolve, reject };
      this.socket.write(`GET ${path} HTTP/1.1\r\nHost: localhost\r\n${headers}\r\n`);
    });
  }

  close(): void {
    this.socket.destroy();
  }

  private receive(length: number): boolean {
    if (this.bytesLeft === 0) {
      const head = buffer.toString('latin1', 0, buffer.indexOf('\r\n\r\n') + 4);
      const size = /^HTTP\/1.1 200 .*content-length: (\d+)/is.exec(head)?.[1];
      if (size === undefined) this.pending?.reject(new Error(`Not a plain 200:\n${head}`));
      this.bytesLeft = head.length + Number(size);
    }
    this.bytesLeft -= length;
    if (this.bytesLeft === 0) this.pending?.resolve();
    return true;
  }
}

/** Requests a second, when each connection asks again as soon as it has its answer. */
export async function throughput(
  url: string,
  seconds: number,
  path: string,
  headers?: string,
): Promise<number> {
  const readers = Array.from({ length: CONNECTIONS }, () => new Reader(url));
  const end = performance.now() + seconds * 1000;
  let answers = 0;
  const keepAsking = async (reader: Reader): Promise<void> => {
    for (; performance.now() < end; answers++) await reader.get(path, headers);
    reader.close();
  };
  const taken = await secondsOf(() => Promise.all(readers.map(keepAsking)));
  return answers / taken;
}

/** Milliseconds for reads at a steady pace. A slow one does not hold back the next, and so hides none. */
export async function latencies(url: string, seconds: number, path: string): Promise<number[]> {
  const idle: Reader[] = [];
  const read = async (): Promise<number> => {
    const reader = idle.pop() ?? new Reader(url);
    const taken = await secondsOf(() => reader.get(path));
    idle.push(reader);
    return taken * 1000;
  };
  const reads: Promise<number>[] = [];
  for (const end = performance.now() + seconds * 1000; performance.now() < end;) {
    reads.push(read());
    await sleep(READ_EVERY_MS);
  }
  return Promise.all(reads).finally(() => idle.forEach((reader) => reader.close()));
}
