import { loadState, PHASES_ONLY } from '@holdout/backend';
import { counted, quote } from '@holdout/formats';
import { revealDue, seals } from '@holdout/rules';
import type { EntityManager } from 'typeorm';
import type { BoardContext } from '../../benchmarks/phases/board-context.js';
import { pastReveals, type PastReveal } from '../../benchmarks/reveals/past-reveals.js';
import { ApiError } from '../../platform/http/api-error.js';
import type { Leaderboard, LeaderboardQuery } from './leaderboard.schemas.js';

/** The past reveal that the query asks for the board as of, if it does. */
export function wantedReveal(
  { phase }: BoardContext,
  { reveal, basis, sealed }: LeaderboardQuery,
): PastReveal | null {
  if (reveal === undefined) return null;
  if (basis === 'public' || sealed === 'true') {
    const other = sealed === 'true' ? '`sealed`' : '`basis`';
    const detail = `reveal: a past board has the revealed scores. Leave out ${other}, or \`reveal\`.`;
    throw new ApiError(400, 'invalid-request', detail);
  }
  const past = pastReveals(phase);
  const found = past.find(({ number }) => number === reveal);
  if (found) return found;
  const cause =
    reveal <= phase.reveals
      ? `Reveal ${reveal} was made by an earlier release, which did not keep its final entries.`
      : `The phase ${quote(phase.name)} has had ${counted(phase.reveals, 'reveal')}.`;
  const numbers = [...new Set([past.at(0)?.number, past.at(-1)?.number])].join(' to ');
  const fix = past.length > 0 ? `Give reveal ${numbers}.` : 'Leave out `reveal`.';
  throw new ApiError(404, 'not-found', `${cause} ${fix}`);
}

/** What a board says of its phase's reveals. Nothing, if the phase seals no score. */
export async function describeReveals(
  manager: EntityManager,
  { benchmark, phase }: BoardContext,
  asOf: PastReveal | null,
): Promise<Leaderboard['reveals']> {
  if (!seals(phase)) return undefined;
  const reveals = { count: phase.reveals, every: phase.revealEvery, next: null, asOf };
  if (!phase.periodEnd && !phase.revealAt) return reveals;
  const state = await loadState(manager, benchmark, PHASES_ONLY);
  const current = state.phases.find(({ id }) => id === phase.id);
  return { ...reveals, next: (current && revealDue(state, current))?.toISOString() ?? null };
}
