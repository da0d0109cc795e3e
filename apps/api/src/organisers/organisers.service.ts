import { audit, Organiser, type User } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { findBenchmark } from '../benchmarks/find-benchmark.js';
import { person, personSchema } from '../http/schemas.js';
import { findUser } from '../users/user-rows.js';

export const organiserListSchema = z
  .object({ organisers: z.array(personSchema) })
  .meta({ id: 'OrganiserList' });
export type OrganiserList = z.infer<typeof organiserListSchema>;

@Injectable()
export class OrganisersService {
  constructor(private readonly db: DataSource) {}

  async list(slug: string): Promise<OrganiserList> {
    const rows = await this.db.manager.find(Organiser, {
      where: { benchmarkId: (await findBenchmark(this.db.manager, slug)).id },
      relations: { user: true },
      order: { createdAt: 'ASC' },
    });
    return { organisers: rows.map(({ user }) => person(user)) };
  }

  async set(admin: User, slug: string, name: string, isOrganiser: boolean): Promise<OrganiserList> {
    await this.db.transaction(async (manager) => {
      const { id: benchmarkId } = await findBenchmark(manager, slug, 'exclusive');
      const role = { benchmarkId, userId: (await findUser(manager, name)).id };
      if ((await manager.existsBy(Organiser, role)) === isOrganiser) return;
      await (isOrganiser
        ? manager.insert(Organiser, { ...role })
        : manager.delete(Organiser, role));
      const action = isOrganiser ? 'organiser-added' : 'organiser-removed';
      await audit(manager, admin, action, { benchmark: slug, userId: role.userId });
    });
    return this.list(slug);
  }
}
