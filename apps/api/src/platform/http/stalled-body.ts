import type { FastifyReply, FastifyRequest } from 'fastify';
import { ApiError } from './api-error.js';
import type { ProblemFilter } from './problem.filter.js';

/**
 * Answers 408 and hangs up once a request's body has not moved for this long. The handler then
 * fails as it does when a caller leaves, and deletes what it has stored.
 */
export function endIfStalled(
  request: FastifyRequest,
  reply: FastifyReply,
  seconds: number,
  problems: ProblemFilter,
): void {
  const { raw: body, headers, socket } = request;
  if (!headers['content-length'] && !headers['transfer-encoding']) return;
  const judge = (bytesBefore: number): void => {
    // After the body the silence is ours, as in a long poll.
    if (body.complete || reply.raw.headersSent) return;
    // So it is while bytes wait for us to read them.
    if (body.readableLength > 0 || socket.bytesRead > bytesBefore) {
      return void reply.raw.setTimeout(seconds * 1000);
    }
    const detail = `Nothing more of the request came for ${seconds} s. Check the connection, and send it again.`;
    // Node forgets a request once it is answered, so its reader would wait for ever.
    reply.raw.once('close', () => body.destroy());
    reply.header('connection', 'close');
    problems.send(new ApiError(408, 'request-stalled', detail), request, reply);
  };
  // Every byte restarts this timer. It fires before a busy process reads what has come meanwhile.
  reply.raw.setTimeout(seconds * 1000, () => setImmediate(judge, socket.bytesRead));
}
