import { PUBLIC_FACE } from '../results/public-face.js';
import type { LeaderboardQuery } from './leaderboard.schemas.js';

export type BoardFilter = Pick<LeaderboardQuery, 'search' | 'only'>;

const ONLY = {
  code: PUBLIC_FACE.declares('codeUrl'),
  paper: PUBLIC_FACE.declares('paperUrl'),
  teams: 'NOT s.is_baseline',
  baselines: 's.is_baseline',
};

/** The SQL condition on a submission `s` and its team `t`. `pattern` is a `searchPattern`'s placeholder. */
export function filterCondition({ only }: BoardFilter, pattern: string): string {
  const isFound = `(s.name ~ ${pattern} OR ${PUBLIC_FACE.teamName} ~ ${pattern})`;
  return only ? `${ONLY[only]} AND ${isFound}` : isFound;
}

/** The text in any case. PostgreSQL's own folding depends on the locale, and may know only ASCII. */
export function searchPattern({ search = '' }: BoardFilter): string {
  const escaped = (sign: string): string =>
    `\\U${(sign.codePointAt(0) ?? 0).toString(16).padStart(8, '0')}`;
  return Array.from(search, (sign) => {
    const cases = [sign, sign.toLowerCase(), sign.toUpperCase(), sign.toUpperCase().toLowerCase()];
    const single = cases.filter((one) => Array.from(one).length === 1);
    return `[${[...new Set(single)].map(escaped).join('')}]`;
  }).join('');
}
