import { Delivery, PLACEHOLDER_ADDRESS, User, type Config } from '@holdout/backend';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource } from 'typeorm';
import { ApiError } from '../../platform/http/api-error.js';
import { RateLimiter } from '../../platform/http/rate-limiter.js';
import type { Notice } from '../../platform/http/schemas.js';
import { CONFIG } from '../../platform/http/injection.js';
import { insertUser } from '../users/user-rows.js';
import type { AuthenticatedRequest } from '../../platform/access/access.js';
import type {
  AuthOptions,
  LinkSecret,
  LinkView,
  PasswordChange,
  Redeem,
  Reset,
  SignUp,
} from './auth.schemas.js';
import { findLink, IN_GOOD_STANDING, spendLink } from './links.js';
import { hashPassword, isPassword } from './passwords.js';
import { whileProved } from '../users/proof.js';
import { SignInService, signOutElsewhere } from './sign-in.service.js';

/** The status of someone who signs up, if they may. */
export function statusOfNewcomer({ signUp }: Config): User['status'] {
  if (signUp !== 'closed') return signUp === 'open' ? 'active' : 'pending';
  throw new ApiError(403, 'sign-up-closed', 'Sign-up is closed. Ask the admin for an invitation.');
}

/** What people do to their own accounts. No reply here says whether an address has one. */
@Injectable()
export class AccountsService {
  constructor(
    private readonly db: DataSource,
    private readonly limiter: RateLimiter,
    private readonly signIn: SignInService,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  options(): AuthOptions {
    const { signUp, mail, oidc } = this.config;
    return { signUp, mail: mail !== undefined, oidc: oidc !== undefined };
  }

  async signUp({ email, name, password }: SignUp, request: FastifyRequest): Promise<Notice> {
    const status = statusOfNewcomer(this.config);
    await this.limiter.count('sign-ups and resets', email, request);
    const passwordHash = await hashPassword(password);
    await this.db.transaction(async (manager) => {
      const user = await insertUser(manager, {
        email,
        name,
        status,
        passwordHash,
        emailConfirmed: false,
      });
      if (user && this.config.mail)
        await manager.insert(Delivery, { userId: user.id, purpose: 'confirmation' });
    });
    const when = status === 'active' ? 'now' : 'once an admin has approved the account';
    return {
      detail: `You can sign in ${when}. If the address already had an account, that is unchanged.`,
    };
  }

  async requestReset({ email }: Reset, request: FastifyRequest): Promise<Notice> {
    if (!this.config.mail) {
      throw new ApiError(409, 'no-mail', 'This site sends no mail. Ask its admin for a link.');
    }
    await this.limiter.count('sign-ups and resets', email, request);
    const user = await this.db.manager.findOneBy(User, { email, ...IN_GOOD_STANDING });
    if (user && email !== PLACEHOLDER_ADDRESS)
      await this.db.manager.insert(Delivery, { userId: user.id, purpose: 'reset' });
    return { detail: 'If the address has an account, a link is on its way.' };
  }

  async describeLink({ secret }: LinkSecret): Promise<LinkView> {
    const { purpose, user, expiresAt } = await findLink(this.db.manager, secret);
    return { purpose, email: user.email, expiresAt: expiresAt.toISOString() };
  }

  async redeem({ secret, password }: Redeem): Promise<User> {
    const link = await findLink(this.db.manager, secret);
    const { id: userId, email, emailConfirmed, passwordHash: former } = link.user;
    // They set a first password where the address was vouched for, or know the sign-up's own.
    const isHolder = emailConfirmed ? former === null : await isPassword(password, former);
    const passwordHash = await hashPassword(password);
    const user = await this.db.transaction(async (manager) => {
      await spendLink(manager, this.config, link, isHolder);
      await manager.update(User, userId, { passwordHash });
      return manager.findOneByOrFail(User, { id: userId });
    });
    await this.limiter.lift('failed sign-ins', email);
    return user;
  }

  async changePassword(
    { id: userId, email }: User,
    { currentPassword, password }: PasswordChange,
    request: AuthenticatedRequest,
  ): Promise<Notice> {
    const user = await this.signIn.byPassword({ email, password: currentPassword }, request);
    const passwordHash = await hashPassword(password);
    await whileProved(this.db, { user }, async (manager) => {
      await manager.update(User, userId, { passwordHash });
      await signOutElsewhere(manager, userId, request);
    });
    return {
      detail: 'The password is changed, and other browsers are signed out. API tokens stay valid.',
    };
  }
}
