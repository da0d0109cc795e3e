import { PREDICTION_WORD, wordsOf } from '../../readers/file-names.js';
import type { TaskMatch } from './match-tasks.js';
import { numbered } from './submitted-files.js';

/** The seed of a submission that has one run and does not name it. */
const ONLY_SEED = '1';

/** Matches `seed-1`, `seed=42` and `randomseed7`, but not the learning rate in `seed-2e-5`. */
const SEED = /seed[-_ .=#]*(\d+)(?!\d|e[-+]?\d)/g;
/** Matches `run3`, `trial_2` and `s42`, but no date or decimal, as in `run-2024-01-05`. */
const RUN = /(?<![\p{L}\d])(?:(?:run|trial|rep)[-_ .=#]*|s)(\d+)(?![\p{L}\d]|[-_.]\d)/gu;

const numbersAfter = (pattern: RegExp) => (name: string) =>
  [...name.matchAll(pattern)].map((match) => match[1]);

export const seedsNamedIn = (name: string): number[] => numbersAfter(SEED)(name).map(Number);

/** Finds the number in `13`, `CoLA_13` or `predictions-13`, but not in `epoch-13`. */
function bareNumber(name: string): string[] {
  const words = wordsOf(name).filter((word) => !PREDICTION_WORD.test(word));
  return words.length === 1 && /^\d+$/.test(words[0]) ? words : [];
}

/**
 * Finds each file's seed: one if its path is clear, and otherwise none or several. It tries `seed-N`,
 * then `run-N`, then a bare number. If none tells the files apart, each submitted path is one seed.
 */
export function matchSeeds(matches: TaskMatch[]): string[][] {
  const seeds = numbersIn(matches, numbersAfter(SEED));
  const runs = numbersIn(matches, numbersAfter(RUN));
  const bare = numbersIn(matches, bareNumber);
  const tasks = new Set(matches.map((match) => match.tasks[0]));
  const repeatsTask = tasks.size < matches.length;

  if (seeds.own.some(isGiven)) return seeds.own.map((own, i) => (isGiven(own) ? own : runs.own[i]));
  if (repeatsTask && runs.own.every(isGiven)) return runs.own;
  if (repeatsTask && bare.own.every(isGiven)) return bare.own;
  if (!repeatsTask || isGiven(seeds.shared)) {
    return matches.map(() => [seeds.shared.at(-1) ?? ONLY_SEED]);
  }

  const paths = matches.map((match) => pathSeed(match, tasks.size));
  if (new Set(paths).size > 1) return paths.map((path) => [path]);
  return runs.own.some(isGiven) ? runs.own : matches.map(() => [ONLY_SEED]);
}

const isGiven = (numbers: string[]): boolean => numbers.length > 0;

/** Finds each path's numbers. One that all paths have, as in a top folder `run-2024`, is `shared`. */
function numbersIn(
  matches: TaskMatch[],
  find: (name: string) => string[],
): { own: string[][]; shared: string[] } {
  const lists = matches.map(({ readings }) =>
    readings.flatMap(({ rest }) => find(rest)).map((digits) => digits.replace(/^0+(?=\d)/, '')),
  );
  const shared: string[] = [];
  for (const number of [...(lists[0] ?? [])]) {
    if (!lists.every((list) => list.includes(number))) continue;
    shared.push(number);
    for (const list of lists) list.splice(list.indexOf(number), 1);
  }
  return { own: lists.map((list) => [...new Set(list)]), shared };
}

/** Files that were named one by one share a seed if only the task differs: `a/CoLA.tsv a/RTE.tsv`. */
function pathSeed({ file, readings }: TaskMatch, tasks: number): string {
  if (!file.named || tasks === 1) return numbered(file.container, file.copy);
  const name = readings.flatMap(({ rest }) => wordsOf(rest)).join('-');
  return name ? numbered(name, file.copy) : String(file.copy);
}
