import { Credential, issueCredential, Link, User, type Config } from '@holdout/backend';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { DataSource, Not, type EntityManager } from 'typeorm';
import { ApiError } from '../../platform/http/api-error.js';
import { RateLimiter } from '../../platform/http/rate-limiter.js';
import { CONFIG } from '../../platform/http/injection.js';
import type { AuthenticatedRequest } from '../../platform/access/access.js';
import { requireActive } from '../../platform/access/roles.js';
import type { SignIn } from './auth.schemas.js';
import { SIGN_IN_COOKIE, writeCookie } from '../../platform/access/cookies.js';
import { isPassword } from './passwords.js';
import { whileProved, type Proof } from '../users/proof.js';

const COOKIE_DAYS = 30;

/** Ends a user's links, and the cookies of all browsers but this one. */
export async function signOutElsewhere(
  manager: EntityManager,
  userId: string,
  { credential }: AuthenticatedRequest,
): Promise<void> {
  await manager.delete(Credential, { userId, kind: 'cookie', id: Not(credential?.id ?? '') });
  await manager.delete(Link, { userId });
}

@Injectable()
export class SignInService {
  constructor(
    private readonly db: DataSource,
    private readonly limiter: RateLimiter,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  async byPassword({ email, password }: SignIn, request: FastifyRequest): Promise<User> {
    await this.limiter.count('failed sign-ins', email, request);
    const user = await this.db.manager.findOneBy(User, { email });
    if (!(await isPassword(password, user?.passwordHash)) || !user) {
      throw new ApiError(401, 'wrong-password', 'The address or the password is wrong.');
    }
    await this.limiter.forgive('failed sign-ins', email, request);
    requireActive(user);
    return user;
  }

  async setCookie(proof: Proof, reply: FastifyReply): Promise<void> {
    const cookie = { userId: proof.user.id, kind: 'cookie' as const, name: '', days: COOKIE_DAYS };
    const { secret } = await whileProved(this.db, proof, (manager) =>
      issueCredential(manager, cookie),
    );
    writeCookie(this.config, reply, SIGN_IN_COOKIE, {
      value: secret,
      seconds: COOKIE_DAYS * 86_400,
    });
  }

  async signOut({ credential }: AuthenticatedRequest, reply: FastifyReply): Promise<void> {
    if (credential) await this.db.manager.delete(Credential, credential.id);
    if (credential?.kind === 'cookie') writeCookie(this.config, reply, SIGN_IN_COOKIE);
  }
}
