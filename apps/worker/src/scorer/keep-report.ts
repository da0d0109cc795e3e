import {
  KEPT_MATCHES,
  type KeptReport,
  type Match,
  type MatchList,
  type TaskExamples,
  type TaskReport,
} from '@holdout/leakage';

const LONGEST_TEXT = 1000;

/** What the server stores of a task's report. */
export function keepReport(
  { name, textIsGold }: Pick<TaskExamples, 'name' | 'textIsGold'>,
  report: TaskReport,
  goldOf: string[],
): KeptReport {
  const { duplicates, validationDuplicates, validationInTrain, repeats, sharedFields, ...whole } =
    report;
  const keep = (all: Match[]): KeptReport['lists'][MatchList] => ({
    found: all.length,
    matches: choose(all).map((match) => shorten(match, textIsGold)),
  });
  const lists = {
    duplicates: keep(duplicates),
    validationDuplicates: keep(validationDuplicates),
    validationInTrain: keep(validationInTrain),
    repeats: keep(repeats),
    sharedFields: keep(sharedFields),
  };
  return { ...whole, name, textWithheld: textIsGold, goldOf, lists };
}

function choose(all: Match[]): Match[] {
  const closest = all.toSorted(
    (a, b) =>
      Number(b.exact) - Number(a.exact) ||
      b.similarity - a.similarity ||
      a.id.length - b.id.length ||
      Number(a.id > b.id) - Number(a.id < b.id),
  );
  const conflicts = closest.slice(KEPT_MATCHES).filter(({ labelsConflict }) => labelsConflict);
  return [...closest.slice(0, KEPT_MATCHES), ...conflicts.slice(0, KEPT_MATCHES)];
}

function shorten(match: Match, isWithheld: boolean): Match {
  const { id, otherId, kind, exact, similarity, possible, swapped, labelsConflict, copies } = match;
  const facts = { id, otherId, kind, exact, similarity, possible, swapped, labelsConflict, copies };
  if (isWithheld) return facts;
  return { ...facts, text: match.text?.map(cut), otherText: match.otherText?.map(cut) };
}

const cut = (text: string): string =>
  text.length <= LONGEST_TEXT
    ? text
    : `${text.slice(0, LONGEST_TEXT).replace(/[\ud800-\udbff]$/, '')}…`;
