import { Identity, type User } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { AuthenticatedRequest } from '../../platform/access/access.js';
import { ApiError } from '../../platform/http/api-error.js';
import type { Notice } from '../../platform/http/schemas.js';
import { SignInService, signOutElsewhere } from '../auth/sign-in.service.js';
import { whileProved } from '../users/proof.js';
import type { IdentityList, Unlink } from './oidc.schemas.js';

/** A user's own links to the identity provider. */
@Injectable()
export class IdentitiesService {
  constructor(
    private readonly db: DataSource,
    private readonly signIns: SignInService,
  ) {}

  async list({ id: userId, passwordHash }: User): Promise<IdentityList> {
    const rows = await this.db.manager.find(Identity, {
      where: { userId },
      order: { createdAt: 'ASC' },
    });
    return {
      identities: rows.map(({ issuer, subject, createdAt }) => ({
        issuer,
        subject,
        createdAt: createdAt.toISOString(),
      })),
      hasPassword: passwordHash !== null,
    };
  }

  /** The password proves that they can still sign in afterwards. */
  async unlink(
    { id: userId, email, passwordHash }: User,
    { password }: Unlink,
    request: AuthenticatedRequest,
  ): Promise<Notice> {
    if (passwordHash === null) {
      const detail = 'You would have no way to sign in. Set a password with a reset link first.';
      throw new ApiError(409, 'no-password', detail);
    }
    const user = await this.signIns.byPassword({ email, password }, request);
    return whileProved(this.db, { user }, async (manager) => {
      if (!(await manager.delete(Identity, { userId })).affected)
        return { detail: 'No provider is linked to your account.' };
      await signOutElsewhere(manager, userId, request);
      return {
        detail:
          'The provider is unlinked, and other browsers are signed out. API tokens stay valid.',
      };
    });
  }
}
