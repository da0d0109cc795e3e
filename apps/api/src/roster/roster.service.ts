import { audit, Team, TeamMember, User, type Benchmark, type Config } from '@holdout/backend';
import { InputError, quote, type Problem } from '@holdout/formats';
import { Inject, Injectable } from '@nestjs/common';
import { DataSource, IsNull, type EntityManager } from 'typeorm';
import { findBenchmark } from '../benchmarks/find-benchmark.js';
import { ApiError, explaining } from '../http/api-error.js';
import { CONFIG } from '../injection.js';
import { findTeamOf, moveInto, removeMember } from '../teams/team-rows.js';
import { handToOwner, insertUser, sendLink, type Delivery } from '../users/user-rows.js';
import { readRoster, ROSTER, type RosterRow } from './read-roster.js';
import type { RosterResult } from './roster.schemas.js';

const MOST_ROWS = 5000;

const fault = (code: string, { line }: RosterRow, message: string): Problem => ({
  code,
  file: ROSTER,
  line,
  message,
});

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
    delivery: Delivery,
  ): Promise<RosterResult> {
    if (!Buffer.isBuffer(bytes)) {
      throw new ApiError(415, 'not-csv', 'Send the file as the body, with Content-Type: text/csv.');
    }
    return explaining('invalid-roster', async () => {
      const rows = await readRoster(bytes, this.config.limits);
      checkRows(rows, slug);
      return this.db.transaction(async (manager) => {
        const benchmark =
          slug === undefined ? undefined : await findBenchmark(manager, slug, 'exclusive');
        const result: RosterResult = {
          rows: rows.length,
          usersCreated: 0,
          teamsCreated: 0,
          membersMoved: 0,
          invitations: [],
        };
        const userIds: string[] = [];
        for (const row of rows) userIds.push(await enrol(manager, admin, row, delivery, result));
        if (benchmark) await formTeams(manager, benchmark, rows, userIds, result);
        const details = { ...result, invitations: result.invitations.length };
        await audit(manager, admin, 'roster-imported', { benchmark: slug, details });
        return result;
      });
    });
  }
}

function checkRows(rows: RosterRow[], slug: string | undefined): void {
  if (rows.length > MOST_ROWS) {
    throw new InputError(
      fault('too-many-rows', rows[MOST_ROWS], `A roster may have ${MOST_ROWS} rows. Split it.`),
    );
  }
  const spellings = new Map<string, string>();
  for (const row of rows) {
    if (row.team === undefined) continue;
    if (slug === undefined) {
      throw new InputError(
        fault(
          'benchmark-required',
          row,
          'A team belongs to a benchmark. Name it with --benchmark.',
        ),
      );
    }
    const key = row.team.toLowerCase();
    const first = spellings.get(key) ?? row.team;
    spellings.set(key, first);
    if (first !== row.team) {
      throw new InputError(
        fault(
          'ambiguous-team',
          row,
          `${quote(row.team)} differs from ${quote(first)} only in case. Spell them alike.`,
        ),
      );
    }
  }
}

/** Makes sure of an approved account, and returns its id. */
async function enrol(
  manager: EntityManager,
  admin: User,
  row: RosterRow,
  delivery: Delivery,
  result: RosterResult,
): Promise<string> {
  const { email, name } = row;
  const created = await insertUser(manager, {
    email,
    name,
    status: 'active',
    emailConfirmed: true,
  });
  const user = created ?? (await manager.findOneByOrFail(User, { email }));
  if (user.status === 'suspended') {
    throw new InputError(
      fault('suspended', row, 'This user is suspended. Reinstate them, or remove the row.'),
    );
  }
  const isPending = user.status === 'pending';
  if (isPending) await manager.update(User, user.id, { status: 'active' });
  // The roster vouches for the address, and not for whoever typed it into the sign-up form.
  const isUnproven = isPending && !user.emailConfirmed;
  if (isUnproven) await handToOwner(manager, user.id);
  if (created || isUnproven)
    result.invitations.push(await sendLink(manager, user, 'invitation', delivery));
  if (created || isPending)
    await audit(manager, admin, created ? 'user-created' : 'user-approved', { userId: user.id });
  if (created) result.usersCreated++;
  return user.id;
}

async function formTeams(
  manager: EntityManager,
  { id: benchmarkId, maxTeamSize }: Benchmark,
  rows: RosterRow[],
  userIds: string[],
  result: RosterResult,
): Promise<void> {
  const grown = new Map<string, RosterRow>();
  for (const [at, row] of rows.entries()) {
    if (row.team === undefined) continue;
    let team = await manager.findOneBy(Team, { benchmarkId, name: row.team, namesakeId: IsNull() });
    if (!team) {
      team = await manager.save(manager.create(Team, { benchmarkId, name: row.team }));
      result.teamsCreated++;
    }
    const old = await findTeamOf(manager, userIds[at], benchmarkId);
    if (old?.id === team.id) continue;
    // A named team keeps its entries even if it empties: later rows may fill it again.
    if (old && old.namesakeId === null) await removeMember(manager, old, userIds[at]);
    await moveInto(manager, userIds[at], team);
    result.membersMoved++;
    grown.set(team.id, row);
  }
  for (const [teamId, row] of grown) {
    const size = await manager.countBy(TeamMember, { teamId });
    if (size > (maxTeamSize ?? Infinity)) {
      throw new InputError(
        fault(
          'team-full',
          row,
          `This team would have ${size} members, and the largest size is ${maxTeamSize}.`,
        ),
      );
    }
  }
}
