import type { Answers } from '@holdout/rules';

const PREFIX = 'field.';

/** Splits an upload's text parts into the answers to the organiser's fields, and the rest. */
export function splitAnswers(parts: Record<string, string>): [Answers, Record<string, string>] {
  const all = Object.entries(parts);
  const answers = all.flatMap(([key, text]): [string, string][] =>
    key.startsWith(PREFIX) ? [[key.slice(PREFIX.length), text]] : [],
  );
  const others = all.filter(([key]) => !key.startsWith(PREFIX));
  return [Object.fromEntries(answers), Object.fromEntries(others)];
}
