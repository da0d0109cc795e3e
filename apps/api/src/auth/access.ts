import type { Credential, User } from '@holdout/backend';
import { createParamDecorator } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { BenchmarkState } from '../benchmarks/benchmark-states.js';

export const ACCESS = Symbol('access');

/**
 * `organiser` is one of the benchmark that the route's `slug` names, and `monitor` holds
 * HOLDOUT_METRICS_TOKEN. Admins pass everywhere.
 */
export type Access = 'public' | 'user' | 'organiser' | 'monitor' | 'admin';

export type AuthenticatedRequest = FastifyRequest & {
  credential?: Credential;
  /** Of the benchmark that the route's `slug` names, if there is one. */
  benchmarkState?: BenchmarkState;
};

/** The user behind the request. Undefined only on a public route. */
export const Caller = createParamDecorator(
  (_: unknown, context): User | undefined =>
    context.switchToHttp().getRequest<AuthenticatedRequest>().credential?.user,
);
