import type { Declared, Submission } from '@holdout/backend';
import type { Person } from '../http/schemas.js';

type Entry = Pick<Submission, 'anonymousUntil' | 'isBaseline' | 'declared'>;

export const isAnonymous = ({ anonymousUntil }: Entry): boolean =>
  anonymousUntil !== null && anonymousUntil > new Date();

/** Whose entry it is, as strangers see it. The entry's own id stands in for a team's that would link it to others. */
export function publicFace(
  id: string,
  entry: Entry,
  team: Person,
): { team: Person; declared: Declared } {
  const { declared } = entry;
  if (entry.isBaseline) return { team: { id, name: 'Baseline' }, declared };
  if (!isAnonymous(entry)) return { team, declared };
  return {
    team: { id, name: 'Anonymous' },
    declared: { ...declared, paperUrl: undefined, codeUrl: undefined },
  };
}

const IS_ANONYMOUS = '(NOT s.is_baseline AND coalesce(s.anonymous_until > now(), false))';

/** `publicFace` in SQL, for a submission `s` and its team `t`, so that no filter tells more than it. */
export const PUBLIC_FACE = {
  teamName: `CASE WHEN s.is_baseline THEN 'Baseline' WHEN ${IS_ANONYMOUS} THEN 'Anonymous'
                  ELSE coalesce(t.alias, t.name) END`,
  declares: (link: 'paperUrl' | 'codeUrl'): string =>
    `(NOT ${IS_ANONYMOUS} AND s.declared ->> '${link}' IS NOT NULL)`,
};
