import type { Credential, User } from '@holdout/backend';
import { createParamDecorator } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { BenchmarkState } from './benchmark-states.js';

export const ACCESS = Symbol('access');

/**
 * Anyone may call a `public` route, and pages of other sites may read a public GET. Anyone may call
 * an `account` route too, but it is about signing in or the caller's own account, so they may not.
 * `organiser` is one of the benchmark that the route's `slug` names, and `monitor` holds
 * HOLDOUT_METRICS_TOKEN. Admins pass everywhere.
 */
export type Access = 'public' | 'account' | 'user' | 'organiser' | 'monitor' | 'admin';

export const admitsVisitors = (access: Access | undefined): boolean =>
  access === 'public' || access === 'account';

export type AuthenticatedRequest = FastifyRequest & {
  credential?: Credential;
  /** The state of the benchmark that the route's `slug` names, if there is one. */
  benchmarkState?: BenchmarkState;
};

/** The user behind the request. Undefined only on a route that admits visitors. */
export const Caller = createParamDecorator(
  (_: unknown, context): User | undefined =>
    context.switchToHttp().getRequest<AuthenticatedRequest>().credential?.user,
);

export const ASK_FIRST = 'Holdout-Ask-First';

/** Who asks for an action, and whether they want its warnings before it is taken. */
export interface Requester {
  user: User;
  askFirst: boolean;
}

/** As `Caller`, for a route whose action may have consequences. */
export const Requesting = createParamDecorator((_: unknown, context): Requester => {
  const { credential, headers } = context.switchToHttp().getRequest<AuthenticatedRequest>();
  return { user: credential?.user as User, askFirst: headers[ASK_FIRST.toLowerCase()] === 'true' };
});
