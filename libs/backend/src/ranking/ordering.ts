import { rankRanges } from '@holdout/metrics';
import type { Scope, Standings } from '../entities/index.js';
import type { Field, Ordering, Placed } from './field.js';
import { frontier, ranksOf } from './rank.js';

/** One scope of one ordering. */
export type Ranking = Omit<Standings, 'board' | 'boardId' | 'sort'>;

/** Each scope that has an entry, with its entries' positions. `halfWidths` is by position too. */
export function rankingsOf(
  field: Field,
  { direction }: Ordering,
  placed: Placed[],
  halfWidths: number[],
): (Ranking & { positions: number[] })[] {
  const all = placed.map(({ position, value, hasRange }) => ({
    position,
    value,
    hasRange,
    halfWidth: halfWidths[position],
  }));
  const scopes: [Scope, typeof all][] = [
    ['all', all],
    ['best', field.best(all)],
    ...field.costs.map(([budget, costs]): [Scope, typeof all] => [
      budget,
      frontier(all, ({ position }) => costs[position]),
    ]),
  ];
  return scopes
    .filter(([, listed]) => listed.length > 0)
    .map(([scope, listed]) => {
      const ranges = rankRanges(listed, direction);
      return {
        scope,
        positions: listed.map(({ position }) => position),
        evaluationIds: listed.map(({ position }) => field.evaluationIds[position]),
        ranks: ranksOf(listed),
        bestRanks: listed.map(({ hasRange }, at) => (hasRange ? ranges[at][0] : null)),
        worstRanks: listed.map(({ hasRange }, at) => (hasRange ? ranges[at][1] : null)),
        halfWidths: scope === 'all' ? listed.map(({ halfWidth }) => halfWidth) : [],
      };
    });
}
