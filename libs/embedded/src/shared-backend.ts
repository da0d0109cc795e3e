import type { PGlite } from '@electric-sql/pglite';
import { DISK_FULL, errorField, query, splitMessages, typeOf } from './wire.js';

const READ_ONLY = '25006';

export interface Client {
  searchPath: string;
  /** Whether it has sent LISTEN. It then hears every channel, and picks its own by name. */
  listens: boolean;
  receive(bytes: Buffer): void;
}

/**
 * Lends PGlite's only backend to many clients in turn. A client keeps it until its transaction
 * ends, so a query through the pool from inside a transaction waits for ever.
 */
export class SharedBackend {
  private readonly clients = new Set<Client>();
  private waiting: { client: Client; request: Buffer }[] = [];
  private inTransaction: Client | undefined;
  private searchPath: string | undefined;
  private scheduled = false;
  private isFull = false;

  constructor(
    private readonly pglite: PGlite,
    private readonly hasRoom: () => boolean,
  ) {}

  join(client: Client): void {
    this.clients.add(client);
  }

  leave(client: Client): void {
    this.clients.delete(client);
    this.waiting = this.waiting.filter((turn) => turn.client !== client);
    if (this.inTransaction === client) this.send(client, query('ROLLBACK'));
  }

  /** `request` is a run of messages that the backend answers with ReadyForQuery. */
  send(client: Client, request: Buffer): void {
    this.waiting.push({ client, request });
    this.schedule();
  }

  /** Runs one request per turn of the event loop, because PGlite blocks the loop while it works. */
  private schedule(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    setImmediate(() => {
      this.scheduled = false;
      const next = this.waiting.findIndex(
        ({ client }) => !this.inTransaction || client === this.inTransaction,
      );
      if (next < 0 || !this.pglite.ready) return;
      const [{ client, request }] = this.waiting.splice(next, 1);
      this.serve(client, request);
      this.schedule();
    });
  }

  private serve(client: Client, request: Buffer): void {
    if (client.searchPath !== this.searchPath) {
      this.execute(query(`SET search_path TO ${client.searchPath}`));
      this.searchPath = client.searchPath;
    }
    // On a full disk, transactions are read-only, since a failed write can be PGlite's end.
    if (!this.inTransaction && this.isFull === this.hasRoom()) {
      this.isFull = !this.isFull;
      this.execute(query(`SET default_transaction_read_only TO ${this.isFull}`));
    }
    const replies = this.execute(request).map((reply) =>
      this.isFull && errorField(reply, 'C') === READ_ONLY ? DISK_FULL : reply,
    );
    this.inTransaction = this.pglite.isInTransaction() ? client : undefined;
    if (this.clients.has(client)) client.receive(Buffer.concat(replies));
  }

  /** Returns the replies, after handing any notifications among them to the listeners. */
  private execute(request: Buffer): Buffer[] {
    const chunks: Buffer[] = [];
    // The call does its work before it returns; the promise is only for browsers' storage.
    void this.pglite.execProtocolRawStream(request, {
      syncToFs: false,
      onRawData: (bytes) => {
        chunks.push(Buffer.from(bytes));
        if (chunks.at(-1)?.includes('VPANIC\0')) exitOnPanic(Buffer.concat(chunks));
      },
    });
    const { messages } = splitMessages(Buffer.concat(chunks));
    for (const notification of messages.filter((reply) => typeOf(reply) === 'A')) {
      for (const client of this.clients) if (client.listens) client.receive(notification);
    }
    return messages.filter((reply) => typeOf(reply) !== 'A');
  }
}

/** After a panic PGlite's call may never return, so no caller could handle it. The next start recovers. */
function exitOnPanic(replies: Buffer): void {
  const panic = splitMessages(replies).messages.find((one) => errorField(one, 'V') === 'PANIC');
  if (!panic) return;
  const remedy =
    errorField(panic, 'C') === '53100' ? 'The disk is full. Make room, and start' : 'Start';
  console.error(
    `The embedded database has stopped: ${errorField(panic, 'M')}. ${remedy} Holdout again.`,
  );
  process.exit(1);
}
