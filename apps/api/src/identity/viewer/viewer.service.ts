import { Organiser, TeamMember, type User } from '@holdout/backend';
import { Injectable } from '@nestjs/common';
import { DataSource, In } from 'typeorm';
import { visibleBenchmarks } from '../../platform/access/visibility.js';
import { person } from '../../platform/http/schemas.js';
import { presentUser } from '../users/users.schemas.js';
import type { Viewer } from './viewer.schemas.js';

@Injectable()
export class ViewerService {
  constructor(private readonly db: DataSource) {}

  async describe(caller: User | undefined): Promise<Viewer> {
    if (!caller) return { user: null, organises: [], takesPartIn: [] };
    const { manager } = this.db;
    const order = { benchmark: { slug: 'ASC' } } as const;
    const roles = await manager.find(Organiser, {
      where: { userId: caller.id },
      relations: { benchmark: true },
      order,
    });
    // A team outlasts an invitation, and a benchmark may have gone back to being a draft.
    const visible = await visibleBenchmarks(manager, caller).select('b.id').getMany();
    const memberships = await manager.find(TeamMember, {
      where: { userId: caller.id, benchmarkId: In(visible.map(({ id }) => id)) },
      relations: { benchmark: true, team: true },
      order,
    });
    return {
      user: presentUser(caller),
      organises: roles.map(({ benchmark: { slug, title } }) => ({ slug, title })),
      takesPartIn: memberships.map(({ benchmark: { slug, title }, team }) => ({
        slug,
        title,
        team: person(team),
      })),
    };
  }
}
