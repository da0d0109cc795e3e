import { writeFile } from 'node:fs/promises';
import { adminTokenFile, ApiToken, Site, User, type Config } from '@holdout/backend';
import { Inject, Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { hashToken, newToken } from '../auth/tokens.js';
import { ApiError } from '../http/api-error.js';
import { CONFIG } from '../injection.js';
import type { CreatedUser, NewUser, UserView } from './users.schemas.js';

const FIRST_ADMIN = { email: 'admin@localhost', name: 'Admin', isAdmin: true };

export const presentUser = ({ id, email, name, isAdmin }: User): UserView => ({
  id,
  email,
  name,
  isAdmin,
});

@Injectable()
export class UsersService {
  constructor(
    private readonly db: DataSource,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  async create(user: NewUser): Promise<CreatedUser> {
    const token = newToken();
    const created = await this.db.transaction((manager) => insert(manager, user, token));
    return { ...presentUser(created), token };
  }

  /** Does nothing once there is a user. A token that we make goes to a file, never to a log. */
  async createFirstAdmin(): Promise<void> {
    await this.db.transaction(async (manager) => {
      await manager.find(Site, { lock: { mode: 'pessimistic_write' } });
      if (await manager.exists(User)) return;
      const token = this.config.adminToken ?? newToken();
      if (!this.config.adminToken) {
        await writeFile(adminTokenFile(this.config), `${token}\n`, { mode: 0o600, flush: true });
      }
      await insert(manager, FIRST_ADMIN, token);
    });
  }
}

async function insert(manager: EntityManager, user: NewUser, token: string): Promise<User> {
  const inserted = await manager
    .createQueryBuilder()
    .insert()
    .into(User)
    .values({ ...user })
    .orIgnore()
    .execute();
  if ((inserted.raw as unknown[]).length === 0) {
    throw new ApiError(409, 'email-taken', `There is already a user ${user.email}.`);
  }
  const created = await manager.findOneByOrFail(User, { email: user.email });
  await manager.insert(ApiToken, { userId: created.id, hash: hashToken(token) });
  return created;
}
