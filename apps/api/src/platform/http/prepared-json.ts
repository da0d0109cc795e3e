import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { negotiate } from '@fastify/accept-negotiator';
import type { FastifyReply } from 'fastify';

/** A response that is serialised, hashed and compressed once, however often it is sent. */
export class PreparedJson {
  private readonly plain: Buffer;
  private readonly etag: string;
  private gzipped: Promise<Buffer> | undefined;

  constructor(value: object) {
    this.plain = Buffer.from(JSON.stringify(value));
    this.etag = `"${createHash('sha1').update(this.plain).digest('base64')}"`;
  }

  /** An upper bound on its memory, counting the compressed copy. */
  get bytes(): number {
    return 2 * this.plain.length;
  }

  /** Sets the headers, and returns the body in the encoding that the request prefers. */
  bodyFor(reply: FastifyReply): Buffer | Promise<Buffer> {
    reply.type('application/json; charset=utf-8').header('vary', 'accept-encoding');
    const accepted = reply.request.headers['accept-encoding'] ?? '';
    if (negotiate(accepted, ['gzip', 'identity']) !== 'gzip') {
      reply.header('etag', this.etag);
      return this.plain;
    }
    // The ETag is weak, since it was computed from the uncompressed bytes.
    reply.header('etag', `W/${this.etag}`).header('content-encoding', 'gzip');
    return (this.gzipped ??= promisify(gzip)(this.plain));
  }
}
