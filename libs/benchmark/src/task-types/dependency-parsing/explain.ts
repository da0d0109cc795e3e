/** The tables and warnings that explain a parser's score. */
import { quoteSome } from '@holdout/formats';
import { type ParsedWord, universalRelation } from '@holdout/metrics';
import {
  type Breakdown,
  type Finding,
  firstFindings,
  percent,
  type ScoredTask,
  scoredRows,
  type TaskManifest,
  typicalRun,
} from '../../model/index.js';
import { chanceFindings } from '../../readers/chance.js';
import { type Parses, scoredColumns, UNFILLED } from './treebank.js';

const KINDS = [
  { column: 'upos', id: 'per-tag', noun: 'tag', nameOf: ({ upos }: ParsedWord) => upos },
  {
    column: 'deprel',
    id: 'per-relation',
    noun: 'relation',
    nameOf: ({ deprel }: ParsedWord) => universalRelation(deprel),
  },
] as const;

/** A smaller gold lacks many ordinary tags and relations. */
const FEWEST_WORDS = 1000;
/** UD 1's `dobj`, `nsubjpass` and `neg` alone come to more than this share. */
const MANY_UNKNOWN = 0.02;

const scoredKinds = (task: TaskManifest): (typeof KINDS)[number][] =>
  KINDS.filter(({ column }) => scoredColumns(task).includes(column));

/** Precision, recall and F1 of each of the gold's tags and relations. A relation needs the right head too. */
export function parseBreakdown(
  task: TaskManifest,
  gold: ParsedWord[],
  predicted: ParsedWord[],
): Breakdown[] {
  return scoredKinds(task).map(({ column, id, noun, nameOf }) => {
    const names = [...new Set(gold.map(nameOf))].sort();
    const places = new Map(names.map((name, at) => [name, at]));
    const counts = names.map(() => ({ correct: 0, actual: 0, given: 0 }));
    gold.forEach((word, at) => {
      const own = counts[places.get(nameOf(word)) ?? 0];
      const other = counts.at(places.get(nameOf(predicted[at])) ?? counts.length);
      own.actual++;
      if (other) other.given++;
      if (own === other && (column === 'upos' || word.head === predicted[at].head)) own.correct++;
    });
    const rows = counts.map(({ correct, actual, given }, at) => ({
      name: names[at],
      values: [
        given === 0 ? 0 : (100 * correct) / given,
        (100 * correct) / actual,
        (200 * correct) / (actual + given),
        actual,
      ],
    }));
    return { id, title: `Each ${noun}`, columns: ['precision', 'recall', 'f1', 'support'], rows };
  });
}

export function parseFindings(scored: ScoredTask<Parses>, gold: Parses): Finding[] {
  return firstFindings(
    () => unknownNames(scored, gold),
    () =>
      chanceFindings(scored, {
        labels: gold,
        valuesOf: (run) => run,
        fit: (words, own) => own.map((_, at) => words[at % words.length]),
        advice: 'Check too that heads count from 1, with 0 for the root.',
      }),
  );
}

/** Warns of a model that was trained on another scheme, such as Penn's tags or Stanford's relations. */
function unknownNames(scored: ScoredTask<Parses>, gold: Parses): Finding[] {
  const rows = scoredRows(scored);
  const [actual, predicted] = [gold, typicalRun(scored)].map((all) =>
    rows.flatMap((row) => all[row]),
  );
  if (actual.length < FEWEST_WORDS) return [];
  return scoredKinds(scored.task).flatMap(({ noun, nameOf }) => {
    const known = new Set([UNFILLED, ...actual.map(nameOf)]);
    const unknown = predicted.map(nameOf).filter((name) => !known.has(name));
    if (unknown.length < MANY_UNKNOWN * actual.length) return [];
    const message =
      `About ${percent(unknown.length / actual.length, 0)} of the words have a ${noun} that the gold never has, such as ` +
      `${quoteSome([...new Set(unknown)], 3)}. Check that the model follows the treebank's scheme, in the same case.`;
    return { code: `unknown-${noun}s`, message };
  });
}
