import { isAnonymous, type Answers, type Field } from '@holdout/rules';
import type { Declared, Submission, Team } from '../entities/index.js';

type Named = Pick<Team, 'id' | 'name'>;
type Entry = Pick<Submission, 'anonymousUntil' | 'isBaseline' | 'declared'>;

/** Whose entry it is, as strangers see it. The entry's own id stands in for a team's that would link it to others. */
export function attribution(
  id: string,
  entry: Entry,
  team: Named,
): { team: Named; declared: Declared } {
  const { declared } = entry;
  if (entry.isBaseline) return { team: { id, name: 'Baseline' }, declared };
  if (!isAnonymous(entry, new Date())) return { team, declared };
  return {
    team: { id, name: 'Anonymous' },
    declared: { ...declared, paperUrl: undefined, codeUrl: undefined },
  };
}

/** `attribution` of a submission that was loaded with its team. */
export function inPublic(submission: Submission): ReturnType<typeof attribution> {
  const { id, team, recordedTeamName } = submission;
  return attribution(id, submission, {
    id: team.id,
    name: team.alias ?? recordedTeamName ?? team.name,
  });
}

/**
 * The answers that strangers see, or undefined where the board has no field. Free text could give an
 * anonymous team away, and so could an answer from the time when a choice was a text field.
 */
export function publicAnswers(
  fields: Field[],
  entry: Pick<Submission, 'anonymousUntil' | 'isBaseline' | 'answers'>,
): Answers | undefined {
  const { answers, isBaseline } = entry;
  const isNamed = isBaseline || !isAnonymous(entry, new Date());
  const onBoard = fields.filter((field) => field.onBoard);
  if (onBoard.length === 0) return undefined;
  const shown = onBoard.filter(({ name, choices }) =>
    isNamed ? name in answers : choices.includes(answers[name]),
  );
  return Object.fromEntries(shown.map(({ name }) => [name, answers[name]]));
}

export const IS_ANONYMOUS = '(NOT s.is_baseline AND coalesce(s.anonymous_until > now(), false))';

/** In SQL, the name that the team `t` of a submission `s` is shown under. */
export const TEAM_NAME = 'coalesce(t.alias, s.recorded_team_name, t.name)';

/** `attribution` in SQL, for a submission `s` and its team `t`, so that no filter tells more than it. */
export const ATTRIBUTION = {
  teamName: `CASE WHEN s.is_baseline THEN 'Baseline' WHEN ${IS_ANONYMOUS} THEN 'Anonymous'
                  ELSE ${TEAM_NAME} END`,
  declares: (link: 'paperUrl' | 'codeUrl'): string =>
    `(NOT ${IS_ANONYMOUS} AND s.declared ->> '${link}' IS NOT NULL)`,
  /** `name` is the placeholder of the field's name. */
  answer: ({ type }: Field, name: string): string =>
    type === 'text'
      ? `CASE WHEN NOT ${IS_ANONYMOUS} THEN s.answers ->> ${name}::text END`
      : `s.answers ->> ${name}::text`,
};
