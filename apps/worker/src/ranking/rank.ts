import type { Scope, Standings } from '@holdout/backend';

export interface Entry {
  evaluationId: string;
  teamId: string;
  score: number;
}

/** Scores that are equal on paper can differ in their last bits, by the order of a sum. */
const comparable = (score: number): number => Number(score.toPrecision(12));

/**
 * Orders `entries`, which come in the order of their receipt. Equal scores share a rank, and the
 * earlier entry stays first.
 */
export function rank(
  entries: Entry[],
  direction: 'higher' | 'lower',
  scope: Scope,
): Pick<Standings, 'evaluationIds' | 'ranks'> {
  const sign = direction === 'higher' ? -1 : 1;
  const sorted = entries
    .map((entry) => ({ ...entry, score: comparable(entry.score) }))
    .sort((a, b) => sign * (a.score - b.score));
  const teams = new Set<string>();
  const listed =
    scope === 'all'
      ? sorted
      : sorted.filter(({ teamId }) => !teams.has(teamId) && teams.add(teamId));

  const ranks: number[] = [];
  listed.forEach(({ score }, place) => {
    ranks.push(place > 0 && score === listed[place - 1].score ? ranks[place - 1] : place + 1);
  });
  return { evaluationIds: listed.map(({ evaluationId }) => evaluationId), ranks };
}
