import { Readable } from 'node:stream';
import type { Log } from '@holdout/backend';
import type { FastifyReply } from 'fastify';

/** A reply of up to this many characters is sent whole. */
const WHOLE_LENGTH = 4_000_000;

/** An object whose one long list comes an item at a time. */
export interface LongJson {
  /** The other keys. */
  head: object;
  key: string;
  items: AsyncIterable<object>;
}

async function* piecesOf({ head, key, items }: LongJson): AsyncGenerator<string> {
  const closing = ']}';
  yield JSON.stringify({ ...head, [key]: [] }).slice(0, -closing.length);
  let comma = '';
  for await (const item of items) {
    yield comma + JSON.stringify(item);
    comma = ',';
  }
  yield closing;
}

/**
 * The body to return. A short one is a string, which gets a length and an ETag like any reply.
 * A long one is made only as fast as the caller reads it, and a failure then breaks the connection.
 */
export async function longJsonBody(
  reply: FastifyReply,
  log: Log,
  json: LongJson,
): Promise<string | Readable> {
  reply.type('application/json; charset=utf-8');
  const pieces = piecesOf(json);
  let start = '';
  while (start.length <= WHOLE_LENGTH) {
    const next = await pieces.next();
    if (next.done) return start;
    start += next.value;
  }
  const body = Readable.from(pieces, { objectMode: false });
  body.unshift(start);
  const { id: requestId, routeOptions } = reply.request;
  return body.on('error', (err) =>
    log.error({ err, requestId, route: routeOptions.url }, 'request failed'),
  );
}
