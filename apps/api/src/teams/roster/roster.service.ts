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
import { formTeams } from './form-teams.js';
import { badRow, readRoster, type RosterRow, type TeamColumn } from './read-roster.js';
import { reinvite } from './reinvite.js';
import type { Invitation, Reissued, RosterResult } from './roster.schemas.js';

interface Enrolled extends RosterRow {
  userId: string;
  isNew: boolean;
  invitation: Invitation | undefined;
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
    const teams = slug === undefined ? 'refused' : 'required';
    return this.withRoster(bytes, teams, async (manager, rows) => {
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
      const { teamsCreated = 0, membersPlaced = 0, membersTransferred = 0 } = formed ?? {};
      const result = {
        rows: rows.length,
        usersCreated: people.filter(({ isNew }) => isNew).length,
        teamsCreated,
        membersPlaced,
        membersTransferred,
        membersMoved: membersPlaced + membersTransferred,
        invitations: people.flatMap(({ invitation }) => invitation ?? []),
      };
      const details = { ...result, invitations: result.invitations.length };
      await audit(manager, admin, 'roster-imported', { benchmark: slug, details });
      return result;
    });
  }

  reissue(admin: User, bytes: unknown, delivery: LinkDelivery): Promise<Reissued> {
    return this.withRoster(bytes, 'ignored', (manager, rows) =>
      reinvite(
        manager,
        admin,
        rows.map(({ email }) => email),
        delivery,
      ),
    );
  }

  /** Reads the file, and acts on its rows in one transaction. */
  private withRoster<Result>(
    bytes: unknown,
    teams: TeamColumn,
    act: (manager: EntityManager, rows: RosterRow[]) => Promise<Result>,
  ): Promise<Result> {
    if (!Buffer.isBuffer(bytes)) {
      throw new ApiError(415, 'not-csv', 'Send the file as the body, with Content-Type: text/csv.');
    }
    return explaining('invalid-roster', async () => {
      const rows = await readRoster(bytes, this.config.limits, teams);
      return this.db.transaction(async (manager) => {
        // Two rosters that list the same people in different orders would deadlock.
        await manager.find(Site, { lock: { mode: 'pessimistic_write' } });
        return act(manager, rows);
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
    const sent =
      created || isUnproven ? await sendLink(manager, user, 'invitation', delivery) : undefined;
    const invitation = sent && { ...sent, name: user.name };
    return { ...row, userId, isNew: created !== null, invitation };
  }
}
