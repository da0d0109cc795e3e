import { ATTRIBUTION } from '@holdout/backend';
import { quote, quoteSome } from '@holdout/formats';
import { answerTo, expectedOf, type BoardKind, type Field } from '@holdout/rules';
import { ApiError } from '../../platform/http/api-error.js';
import { searchPattern } from '../../platform/http/search-pattern.js';
import type { LeaderboardQuery } from './leaderboard.schemas.js';

export interface BoardFilter extends Pick<LeaderboardQuery, 'search' | 'only'> {
  answers: { field: Field; answer: string }[];
}

const ONLY = {
  code: ATTRIBUTION.declares('codeUrl'),
  paper: ATTRIBUTION.declares('paperUrl'),
  teams: 'NOT s.is_baseline',
  baselines: 's.is_baseline',
};

/**
 * The SQL condition on a submission `s` and its team `t`, or nothing if all entries pass.
 * `bind` makes a value a parameter of the query, and returns its placeholder.
 */
export function filterCondition(
  { search, only, answers }: BoardFilter,
  bind: (value: string) => string,
): string {
  const conditions = answers.map(({ field, answer }) => {
    const given = ATTRIBUTION.answer(field, bind(field.name));
    return field.type === 'text'
      ? `${given} ~ ${bind(searchPattern(answer))}`
      : `${given} = ${bind(answer)}`;
  });
  if (only) conditions.push(ONLY[only]);
  if (search) {
    const pattern = bind(searchPattern(search));
    conditions.push(`(s.name ~ ${pattern} OR ${ATTRIBUTION.teamName} ~ ${pattern})`);
  }
  return conditions.join(' AND ');
}

const ONLY_IN_WORDS = {
  code: 'Only entries that link to code.',
  paper: 'Only entries that link to a paper.',
  teams: 'Baselines are left out.',
  baselines: 'Only baselines.',
};

/** Which entries the query asks for, so that a part of a board is not taken for all of it. */
export function describeFilter(query: LeaderboardQuery, kind: BoardKind): string | undefined {
  const { entries, frontier, search, only, field = [] } = query;
  const answers = [field].flat().join(', ');
  const every =
    kind === 'revealed'
      ? 'Every revealed entry, not only the final ones.'
      : "Every public entry, not only each team's best.";
  const sentences = [
    frontier
      ? `Only entries that none beats at the same or lower ${frontier}.`
      : entries === 'all' && every,
    frontier && kind === 'revealed' && 'Every revealed entry takes part, final or not.',
    only && ONLY_IN_WORDS[only],
    search && `Only entries or teams with “${search}” in their name.`,
    answers && `Only entries with ${answers}.`,
    (only || search || answers) && 'Ranks are those of the whole board.',
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

/** Reads the query's `field`. `fields` are those on the board, so that no filter tells of the others. */
export function wantedAnswers(
  fields: Field[],
  query: LeaderboardQuery['field'] = [],
): BoardFilter['answers'] {
  const refusal = (fix: string): ApiError => new ApiError(400, 'invalid-request', `field: ${fix}`);
  return [query].flat().map((pair, at, pairs) => {
    const [name, ...rest] = pair.split('=');
    const field = fields.find((one) => one.name === name);
    if (fields.length === 0) throw refusal('this board has no fields to filter by.');
    if (!field || rest.length === 0) {
      const names = fields.map((one) => one.name);
      throw refusal(`write NAME=ANSWER, where NAME is one of ${quoteSome(names, 20)}.`);
    }
    if (pairs.slice(0, at).some((earlier) => earlier.startsWith(`${name}=`)))
      throw refusal(`an entry has one answer to ${quote(name)}, so give it once.`);
    const answer = answerTo(field, rest.join('='));
    if (answer === undefined) throw refusal(`${quote(name)} takes ${expectedOf(field)}.`);
    return { field, answer };
  });
}
