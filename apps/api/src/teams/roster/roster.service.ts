import { audit, Delivery, Participant, Site, User, type Config } from '@holdout/backend';
import { Inject, Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { findBenchmark } from '../../platform/access/find-benchmark.js';
import { ApiError, explaining } from '../../platform/http/api-error.js';
import { CONFIG } from '../../platform/http/injection.js';
import {
  handToOwner,
  insertUser,
  sendLink,
  type LinkDelivery,
} from '../../identity/users/user-rows.js';
import type { SentLink } from '../../identity/users/users.schemas.js';
import { formTeams } from './form-teams.js';
import { badRow, readRoster, type RosterRow } from './read-roster.js';
import type { RosterResult } from './roster.schemas.js';

interface Enrolled extends RosterRow {
  userId: string;
  isNew: boolean;
  invitation: SentLink | undefined;
}

@Injectable()
export class RosterService {
  constructor(
    private readonly db: DataSource,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  /** All of it in one transaction. What is already as the roster says is left alone. */
  import(
    admin: User,
    bytes: unknown,
    slug: string | undefined,
    delivery: LinkDelivery,
  ): Promise<RosterResult> {
    if (!Buffer.isBuffer(bytes)) {
      throw new ApiError(415, 'not-csv', 'Send the file as the body, with Content-Type: text/csv.');
    }
    return explaining('invalid-roster', async () => {
      const rows = await readRoster(bytes, this.config.limits, slug !== undefined);
      return this.db.transaction(async (manager) => {
        // Two rosters that list the same people in different orders would deadlock.
        await manager.find(Site, { lock: { mode: 'pessimistic_write' } });
        const benchmark =
          slug === undefined ? undefined : await findBenchmark(manager, slug, 'exclusive');
        const people: Enrolled[] = [];
        for (const row of rows) people.push(await this.enrol(manager, admin, row, delivery));
        if (benchmark) {
          const invited = people.map(({ userId }) => ({ benchmarkId: benchmark.id, userId }));
          await manager
            .createQueryBuilder()
            .insert()
            .into(Participant)
            .values(invited)
            .orIgnore()
            .execute();
        }
        const formed = benchmark && (await formTeams(manager, admin, benchmark, people));
        const result = {
          rows: rows.length,
          usersCreated: people.filter(({ isNew }) => isNew).length,
          teamsCreated: formed?.teamsCreated ?? 0,
          membersMoved: formed?.membersMoved ?? 0,
          invitations: people.flatMap(({ invitation }) => invitation ?? []),
        };
        const details = { ...result, invitations: result.invitations.length };
        await audit(manager, admin, 'roster-imported', { benchmark: slug, details });
        return result;
      });
    });
  }

  /** Makes sure of an approved account. */
  private async enrol(
    manager: EntityManager,
    admin: User,
    row: RosterRow,
    delivery: LinkDelivery,
  ): Promise<Enrolled> {
    const { email, name } = row;
    const created = await insertUser(manager, {
      email,
      name,
      status: 'active',
      emailConfirmed: true,
    });
    const user = created ?? (await manager.findOneByOrFail(User, { email }));
    const { id: userId, status } = user;
    if (status === 'suspended') {
      throw badRow('suspended', row, 'This user is suspended. Reinstate them, or remove the row.');
    }
    if (created) await audit(manager, admin, 'user-created', { userId });
    if (status === 'pending') {
      await manager.update(User, userId, { status: 'active' });
      await audit(manager, admin, 'user-approved', { userId });
    }

    // The roster vouches for the address, and not for whoever typed it into the sign-up form. They
    // get neither approval nor, where sign-up needs none, a place in a team.
    const isUnvetted =
      status === 'pending' || (this.config.signUp === 'open' && row.team !== undefined);
    const isUnproven = isUnvetted && !user.emailConfirmed && !user.isAdmin;
    if (isUnproven) {
      await handToOwner(manager, userId);
      await audit(manager, admin, 'link-issued', {
        userId,
        details: { purpose: 'invitation', mailed: delivery === 'mail' },
      });
    } else if (status === 'pending' && delivery === 'mail') {
      await manager.insert(Delivery, { userId, purpose: 'approval' });
    }
    const invitation =
      created || isUnproven ? await sendLink(manager, user, 'invitation', delivery) : undefined;
    return { ...row, userId, isNew: created !== null, invitation };
  }
}
