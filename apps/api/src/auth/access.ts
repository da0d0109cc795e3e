import type { Credential, User } from '@holdout/backend';
import { createParamDecorator } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

export const ACCESS = Symbol('access');

/**
 * `organiser` is one of the benchmark that the route's `slug` names, and `monitor` holds
 * HOLDOUT_METRICS_TOKEN. Admins pass everywhere.
 */
export type Access = 'public' | 'user' | 'organiser' | 'monitor' | 'admin';

export type AuthenticatedRequest = FastifyRequest & { credential?: Credential };

/** The user behind the request. Undefined only on a public route. */
export const Caller = createParamDecorator(
  (_: unknown, context): User | undefined =>
    context.switchToHttp().getRequest<AuthenticatedRequest>().credential?.user,
);
