import { liveVersionOf } from '@holdout/rules';
import type { World } from '../../../libs/rules/test/world.js';
import { queryOf } from '../shared-task.js';
import { ADMIN } from '../teams.js';
import type { Mirror } from './mirror.js';

/**
 * Each past board of the phase `test` has the rows of the pure world's, says when the next reveal
 * comes, and counts for a team every reveal of a named entry of its own or of its members.
 */
export async function expectSamePastBoards(
  world: World,
  { task, ids }: Mirror,
  due: string | null,
) {
  const { state, now } = world;
  const phase = world.phase('test');
  const track = liveVersionOf(state, phase).tracks[0].name;
  const isNamed = ({ anonymousUntil }) => !anonymousUntil || anonymousUntil <= now;
  for (let reveal = 1; reveal <= phase.reveals; reveal++) {
    const query = { phase: 'test', track, reveal };
    const board = await task.ok(ADMIN, 'GET', `leaderboard?${queryOf(query)}`);
    const rows = (world.rows(query) ?? []).map((row) => {
      const members =
        row.recordedMemberIds ?? state.teams.find(({ id }) => id === row.teamId)!.memberIds;
      const had = state.entries
        .filter((one) => one.phaseId === phase.id && !one.isBaseline && isNamed(one))
        .filter(
          (one) => one.teamId === row.teamId || one.memberIds.some((id) => members.includes(id)),
        )
        .flatMap(({ revealedIn }) => (revealedIn && revealedIn <= reveal ? revealedIn : []));
      const teamReveals = row.isBaseline || !isNamed(row) ? null : new Set(had).size;
      return { submissionId: ids.get(row.id), teamReveals };
    });
    expect(board).toMatchObject({
      reveals: { count: phase.reveals, next: due, asOf: { number: reveal } },
      entries: rows,
    });
  }
}
