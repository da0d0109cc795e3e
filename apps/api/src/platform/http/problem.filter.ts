import { STATUS_CODES, type IncomingMessage } from 'node:http';
import { isDatabaseFull, isDatabaseOutage, StorageError, type Log } from '@holdout/backend';
import { Refusal } from '@holdout/rules';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { ApiError, type ProblemDocument } from './api-error.js';
import { bodyTooLarge } from './body-limits.js';

const DISCARD_MS = 5000;

/** The status of each refusal by the rules that is not a conflict. */
const REFUSALS: Record<string, number | undefined> = {
  'invalid-request': 400,
  'invalid-fields': 400,
  'phase-required': 400,
  'track-required': 400,
  forbidden: 403,
  'not-found': 404,
  'invalid-code': 404,
  'idempotency-key-reused': 422,
  'quota-exceeded': 429,
};

/** Turns every error into a problem document. Only the server's own faults are logged, and their details are not sent. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(thrown: unknown, host: ArgumentsHost): void {
    const http = host.switchToHttp();
    this.send(thrown, http.getRequest<FastifyRequest>(), http.getResponse<FastifyReply>());
  }

  send(thrown: unknown, request: FastifyRequest, reply: FastifyReply): void {
    let error = asRefusal(thrown, request);
    if (thrown instanceof StorageError) {
      this.log.error({ err: thrown, requestId: request.id }, 'blob store failed');
      error = storeFailure(thrown);
    }
    if (isDatabaseFull(thrown)) {
      this.log.error({ err: thrown, requestId: request.id }, 'the disk is full');
      const detail =
        "The server's disk is full, so this was not saved. Tell the admin, and try again when there is room.";
      error = new ApiError(503, 'disk-full', detail);
    }
    if (!error) {
      this.log.error(
        { err: thrown, requestId: request.id, route: request.routeOptions.url },
        'request failed',
      );
      error = new ApiError(
        500,
        'internal-error',
        'The server failed. Try again, or tell the admin.',
      );
    }
    const { status, code, message: detail, extensions } = error;
    if (status === 401) reply.header('www-authenticate', 'Bearer');
    if (extensions.resetsAt) {
      reply.header('retry-after', Math.ceil((Date.parse(extensions.resetsAt) - Date.now()) / 1000));
    }
    const title = STATUS_CODES[status] ?? 'Error';
    const document: ProblemDocument = { type: 'about:blank', title, status, code, detail };
    if (status >= 500) document.requestId = request.id;
    // Fastify would hang up on a body that is too large, before its sender has read why.
    if (status === 413) reply.removeHeader('connection');
    discardBody(request.raw);
    void reply
      .status(status)
      .type('application/problem+json')
      .send({ ...document, ...extensions });
  }
}

function storeFailure({ code }: StorageError): ApiError {
  const unspent = 'Nothing was changed and no quota was spent.';
  return code === 'STORE_FULL'
    ? new ApiError(
        507,
        'store-full',
        `The server has no room for files. ${unspent} Tell the admin.`,
      )
    : new ApiError(
        503,
        'store-unavailable',
        `The server cannot reach its files. ${unspent} Try again shortly.`,
      );
}

function asRefusal(error: unknown, request: FastifyRequest): ApiError | undefined {
  if (error instanceof ApiError) return error;
  if (error instanceof Refusal) {
    return new ApiError(REFUSALS[error.code] ?? 409, error.code, error.message, error.extras);
  }
  if (isDatabaseOutage(error)) {
    const detail = 'The database does not answer. Try again in a minute, or tell the admin.';
    return new ApiError(503, 'database-unavailable', detail);
  }
  if (!(error instanceof Error)) return undefined;
  const status =
    error instanceof HttpException ? error.getStatus() : Number(Reflect.get(error, 'statusCode'));
  if (!(status >= 400 && status < 500)) return undefined;
  if (status === 413) return bodyTooLarge(request);
  return new ApiError(status, status === 404 ? 'not-found' : 'invalid-request', error.message);
}

/**
 * A client that is still sending may not read the answer until we have read its upload, so the
 * rest is read and dropped, for a while.
 */
function discardBody(request: IncomingMessage): void {
  if (request.complete) return;
  request.unpipe().resume();
  setTimeout(() => {
    if (!request.complete) request.socket.destroy();
  }, DISCARD_MS).unref();
}
