import { writeFile } from 'node:fs/promises';
import {
  adminTokenFile,
  audit,
  DEFAULT_TOKEN_DAYS,
  Delivery,
  Identity,
  issueCredential,
  lockBenchmark,
  Organiser,
  Participant,
  PLACEHOLDER_ADDRESS,
  revokeAll,
  Site,
  Team,
  TeamMember,
  User,
  type Config,
} from '@holdout/backend';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DataSource, type EntityManager } from 'typeorm';
import { siteUrl } from '../../platform/access/cookies.js';
import { ApiError } from '../../platform/http/api-error.js';
import type { Notice } from '../../platform/http/schemas.js';
import { CONFIG } from '../../platform/http/injection.js';
import { findUsers } from './find-users.js';
import { findUser, insertUser, sendLink, type LinkDelivery } from './user-rows.js';
import {
  presentUser,
  type CreatedUser,
  type LinkRequest,
  type NewUser,
  type SentLink,
  type UserChange,
  type UserList,
  type UsersQuery,
  type UserView,
} from './users.schemas.js';

const VOUCHED = { status: 'active', emailConfirmed: true } as const;
const FIRST_ADMIN = { email: PLACEHOLDER_ADDRESS, name: 'Admin', isAdmin: true, ...VOUCHED };
const ERASED = 'Erased user';

/** A final ranking may have kept their name, or their name with a number, for a team since renamed. */
const ERASE_FROM_RECORDS = `
  UPDATE submissions SET recorded_team_name = $3
  WHERE (recorded_team_name = $2 OR starts_with(recorded_team_name, $2 || ' (')) AND team_id IN (
    SELECT team_id FROM submissions WHERE member_ids @> ARRAY[$1::uuid])`;

/** What admins do to accounts. */
@Injectable()
export class UsersService {
  constructor(
    private readonly db: DataSource,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  async list(query: UsersQuery): Promise<UserList> {
    const [users, total] = await findUsers(this.db.manager, query);
    return { total, users: users.map(presentUser) };
  }

  create(admin: User, newUser: NewUser): Promise<CreatedUser> {
    return this.db.transaction(async (manager) => {
      const user = await insertUser(manager, { ...newUser, ...VOUCHED });
      if (!user)
        throw new ApiError(409, 'email-taken', `There is already a user ${newUser.email}.`);
      const token = { userId: user.id, name: 'Made by an admin', days: DEFAULT_TOKEN_DAYS };
      const { secret } = await issueCredential(manager, { kind: 'token', ...token });
      await audit(manager, admin, 'user-created', { userId: user.id });
      return { ...presentUser(user), token: secret };
    });
  }

  change(admin: User, name: string, change: UserChange): Promise<UserView> {
    return this.keepingAnAdmin(async (manager) => {
      const user = await findUser(manager, name);
      const { id: userId } = user;
      const { status = user.status, isAdmin = user.isAdmin } = change;
      const { mayPushPrograms = user.mayPushPrograms } = change;
      await manager.update(User, userId, { status, isAdmin, mayPushPrograms });
      if (mayPushPrograms !== user.mayPushPrograms) {
        const action = mayPushPrograms ? 'programs-allowed' : 'programs-disallowed';
        await audit(manager, admin, action, { userId });
      }
      if (isAdmin !== user.isAdmin) {
        await audit(manager, admin, isAdmin ? 'admin-added' : 'admin-removed', { userId });
      }
      if (status !== user.status) {
        const activation = user.status === 'pending' ? 'user-approved' : 'user-reinstated';
        const action = status === 'suspended' ? 'user-suspended' : activation;
        await audit(manager, admin, action, { userId });
        if (action === 'user-suspended') await revokeAll(manager, userId);
        if (action === 'user-approved' && this.config.mail) {
          await manager.insert(Delivery, { userId, purpose: 'approval' });
        }
      }
      return presentUser({ ...user, status, isAdmin, mayPushPrograms });
    });
  }

  /** Their entries stay where they are, and no longer bear their name. */
  erase(admin: User, name: string): Promise<Notice> {
    return this.keepingAnAdmin(async (manager) => {
      const { id: userId, name: former } = await findUser(manager, name);
      // Their teams are about to change.
      for (const { benchmarkId } of await manager.findBy(TeamMember, { userId })) {
        await lockBenchmark(manager, benchmarkId, 'exclusive');
      }
      const blank = { email: `erased ${userId}`, name: ERASED, passwordHash: null, isAdmin: false };
      await manager.update(User, userId, { ...blank, mayPushPrograms: false, status: 'erased' });
      await manager.update(Team, { namesakeId: userId }, { name: ERASED });
      await manager.query(ERASE_FROM_RECORDS, [userId, former, ERASED]);
      await revokeAll(manager, userId);
      for (const entity of [Delivery, Identity, Organiser, Participant, TeamMember])
        await manager.delete(entity, { userId });
      await audit(manager, admin, 'user-erased', { userId });
      return { detail: 'The user is erased. Their entries stay on the boards.' };
    });
  }

  link(
    admin: User,
    name: string,
    { handOver }: LinkRequest,
    request: FastifyRequest,
  ): Promise<SentLink> {
    return this.db.transaction(async (manager) => {
      const user = await findUser(manager, name);
      if (user.status === 'suspended') {
        throw new ApiError(409, 'suspended', 'This user is suspended. Reinstate them first.');
      }
      const purpose = user.passwordHash ? 'reset' : 'invitation';
      const delivery = this.delivery(request, handOver || user.email === PLACEHOLDER_ADDRESS);
      const sent = await sendLink(manager, user, purpose, delivery);
      const details = { purpose, mailed: sent.link === null };
      await audit(manager, admin, 'link-issued', { userId: user.id, details });
      return sent;
    });
  }

  delivery(request: FastifyRequest, handOver = false): LinkDelivery {
    return this.config.mail && !handOver ? 'mail' : { siteUrl: siteUrl(this.config, request) };
  }

  /** Does nothing once there is a user. A token that we make goes to a file, never to a log. */
  createFirstAdmin(): Promise<void> {
    return this.keepingAnAdmin(async (manager) => {
      const admin = !(await manager.exists(User)) && (await insertUser(manager, FIRST_ADMIN));
      if (!admin) return;
      const token = { userId: admin.id, kind: 'token' as const, name: 'First start', days: null };
      const { secret } = await issueCredential(manager, token, this.config.adminToken);
      if (!this.config.adminToken) {
        await writeFile(adminTokenFile(this.config), `${secret}\n`, { mode: 0o600, flush: true });
      }
    });
  }

  /** Runs one change at a time, so that two admins cannot remove each other at once. */
  private keepingAnAdmin<Result>(
    change: (manager: EntityManager) => Promise<Result>,
  ): Promise<Result> {
    return this.db.transaction(async (manager) => {
      await manager.find(Site, { lock: { mode: 'pessimistic_write' } });
      const result = await change(manager);
      if (await manager.existsBy(User, { isAdmin: true, status: 'active' })) return result;
      throw new ApiError(409, 'last-admin', 'That would leave no admin. Make another one first.');
    });
  }
}
