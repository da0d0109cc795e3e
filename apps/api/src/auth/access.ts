import type { User } from '@holdout/backend';
import { createParamDecorator } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

export const ACCESS = Symbol('access');

export type Access = 'public' | 'user' | 'admin';

export type AuthenticatedRequest = FastifyRequest & { caller?: User };

/** The user behind the request. Undefined only on a public route. */
export const Caller = createParamDecorator(
  (_: unknown, context) => context.switchToHttp().getRequest<AuthenticatedRequest>().caller,
);
