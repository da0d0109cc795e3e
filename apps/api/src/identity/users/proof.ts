import { Credential, Identity, User } from '@holdout/backend';
import type { DataSource, EntityManager } from 'typeorm';
import { ApiError } from '../../platform/http/api-error.js';

/** A user as they were when they proved who they are, and the token, cookie or identity that did it, if any. */
export interface Proof {
  user: User;
  credential?: Credential;
  identity?: Pick<Identity, 'issuer' | 'subject'>;
}

/**
 * Runs `act` only if the proof still holds. A reset or a suspension changes the user's row before it
 * revokes, so with that row locked, a sign-in under way is either refused or revoked with the rest.
 */
export function whileProved<Result>(
  db: DataSource,
  { user, credential, identity }: Proof,
  act: (manager: EntityManager) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async (manager) => {
    const now = await manager.findOneOrFail(User, {
      where: { id: user.id },
      lock: { mode: 'for_no_key_update' },
    });
    const holds = credential
      ? await manager.existsBy(Credential, { id: credential.id })
      : identity
        ? await manager.existsBy(Identity, { ...identity, userId: user.id })
        : now.passwordHash === user.passwordHash;
    if (holds && now.status === 'active') return act(manager);
    throw new ApiError(401, 'account-changed', 'The account has just changed. Sign in again.');
  });
}
