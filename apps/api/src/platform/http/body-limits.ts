import type { FastifyRequest } from 'fastify';
import { ApiError } from './api-error.js';

const MIB = 1024 * 1024;
export const ROSTER_BYTES = 4 * MIB;

/** The error for a JSON or CSV body. Uploads are streamed, and have their own limit. */
export function bodyTooLarge({ headers, routeOptions }: FastifyRequest): ApiError {
  const isRoster = /^text\/csv/i.test(headers['content-type'] ?? '');
  const limit = (isRoster ? ROSTER_BYTES : routeOptions.bodyLimit) / MIB;
  return new ApiError(
    413,
    'body-too-large',
    `The body is over the limit of ${limit} MiB. Send less.`,
  );
}
