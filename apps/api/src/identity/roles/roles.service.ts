import { audit, Organiser, Participant, type User } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { person, type Person } from '../../platform/http/schemas.js';
import { findUser } from '../users/user-rows.js';

const ROLES = { organiser: Organiser, participant: Participant };

type Role = keyof typeof ROLES;

/** Who holds a role in one benchmark. */
@Injectable()
export class RolesService {
  constructor(private readonly db: DataSource) {}

  async list(role: Role, slug: string): Promise<Person[]> {
    const rows = await this.db.manager.find(ROLES[role], {
      where: { benchmarkId: (await findBenchmark(this.db.manager, slug)).id },
      relations: { user: true },
      order: { createdAt: 'ASC' },
    });
    return rows.map(({ user }) => person(user));
  }

  async set(
    role: Role,
    change: 'added' | 'removed',
    caller: User,
    slug: string,
    name: string,
  ): Promise<Person[]> {
    await this.db.transaction(async (manager) => {
      const { id: benchmarkId } = await findBenchmark(manager, slug, 'exclusive');
      const { id: userId } = await findUser(manager, name);
      const [entity, row, isAdded] = [ROLES[role], { benchmarkId, userId }, change === 'added'];
      if ((await manager.existsBy(entity, row)) === isAdded) return;
      await (isAdded ? manager.insert(entity, row) : manager.delete(entity, row));
      await audit(manager, caller, `${role}-${change}`, { benchmark: slug, userId });
    });
    return this.list(role, slug);
  }
}
