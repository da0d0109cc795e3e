import { Duplex } from 'node:stream';
import type { Client, SharedBackend } from './shared-backend.js';
import { GREETING, splitMessages, typeOf } from './wire.js';

/**
 * What `pg` uses in place of a network socket. PGlite does not authenticate, so nothing outside
 * this process may be able to reach it.
 */
export class InProcessSocket extends Duplex implements Client {
  searchPath = 'public';
  listens = false;
  private greeted = false;
  private unread: Buffer = Buffer.alloc(0);
  private request: Buffer[] = [];

  constructor(private readonly backend: SharedBackend) {
    super();
  }

  connect(): void {
    this.backend.join(this);
    process.nextTick(() => this.emit('connect'));
  }

  setNoDelay(): void {}
  setKeepAlive(): void {}
  ref(): void {}
  unref(): void {}

  receive(bytes: Buffer): void {
    this.push(bytes);
  }

  override _read(): void {}

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    if (this.greeted) this.collect(chunk);
    else this.greet(chunk);
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.backend.leave(this);
    done(error);
  }

  private greet(startup: Buffer): void {
    this.greeted = true;
    this.searchPath = /search_path=([^\0 ]+)/.exec(startup.toString())?.[1] ?? this.searchPath;
    process.nextTick(() => this.receive(GREETING));
  }

  private collect(chunk: Buffer): void {
    const { messages, rest } = splitMessages(Buffer.concat([this.unread, chunk]));
    this.unread = rest;
    for (const message of messages) {
      const type = typeOf(message);
      if (type === 'Q' && /^\s*LISTEN\b/im.test(message.toString('utf8', 5))) this.listens = true;
      this.request.push(message);
      // A simple query stands alone; the steps of an extended one end with Sync.
      if (type === 'Q' || type === 'S') {
        this.backend.send(this, Buffer.concat(this.request.splice(0)));
      }
    }
  }
}
