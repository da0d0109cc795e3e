/**
 * The check for markup that recurs across rows, for any type that scores free text. The type's reader
 * returns `checkMarkup`'s warnings and doubts, and its `findings` call `unsharedMarkup`.
 */
import { counted, type Problem, quote } from '@holdout/formats';
import type { CheckedRun, Finding, ScoredTask, TaskRules } from '../../model/index.js';
import { DOUBTS, FAULTS, type Kind } from './kinds.js';

/** A doubt is judged on at most this many texts, and a fault is looked for in them first. */
const SAMPLE_SIZE = 5000;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** The gold shares a mark if it has it at least a third as often as the predictions do. */
const SHARED_FROM = 1 / 3;

interface Recurring {
  kind: Kind;
  /** The text of the mark, or '' if the kind does not tell its marks apart. */
  mark: string;
  count: number;
  /** How many texts were counted. */
  all: number;
}

/** Where a type keeps its texts. Rows are in the manifest's order. */
interface ScoredTexts<Predictions> {
  predicted: (predictions: Predictions) => string[];
  gold: (row: number) => string[];
  /** The text that a prediction is meant to be cut from, if there is one. */
  input?: (row: number) => string | undefined;
}

/** Stands for a prediction that was cut from its input, and so has no markup of its own. */
const PLAIN_TEXT = 'text';

/** Reads the predictions alone, so nothing that it says depends on the labels. */
export function checkMarkup(
  task: TaskRules,
  file: string,
  texts: string[],
): Required<Pick<CheckedRun<unknown>, 'warnings' | 'doubts'>> {
  const faults = findFaults(task, texts);
  const doubts = firstOfEachCode(findDoubts(task, texts, faults)).map((found) => {
    const { code, message } = describe(found, 'prediction', texts.length);
    return { code, file, message: `${message} Ignore this if the task's own texts have it too.` };
  });
  return {
    warnings: faults.map((found) => ({ ...describe(found, 'prediction'), file })),
    doubts,
  };
}

/** Warns an organiser of markup that is a fault in any text. It quotes nothing. */
export const warnOfGoldMarkup = (
  task: TaskRules,
  file: string,
  texts: string[],
  noun = 'reference',
): Problem[] => findFaults(task, texts).map((found) => ({ ...describe(found, noun), file }));

/** Settles the doubts by the gold of the rows that are scored. */
export function unsharedMarkup<Predictions>(
  { task, runs, plan }: ScoredTask<Predictions>,
  { predicted, gold: goldOf, input }: ScoredTexts<Predictions>,
): Finding[] {
  const { of: blocks } = plan.blocks;
  const rows: number[] = [];
  for (let row = 0; row < blocks.length; row++) if (blocks[row] >= 0) rows.push(row);
  const sampled = sampleOf(rows);
  const gold = sampled.flatMap(goldOf);
  const isShared = ({ kind, mark, count, all }: Recurring): boolean => {
    const own = countMarks(kind, gold);
    return (own.counts.get(mark) ?? 0) / Math.max(1, own.all) >= (SHARED_FROM * count) / all;
  };

  const findings = new Map<string, Finding>();
  for (const { seed, predictions } of runs) {
    const allTexts = predicted(predictions);
    const texts = sampled.map((row) =>
      allTexts[row] !== '' && input?.(row)?.includes(allTexts[row]) ? PLAIN_TEXT : allTexts[row],
    );
    const unshared = findDoubts(task, texts, findFaults(task, allTexts)).filter(
      (found) => !findings.has(found.kind.code) && !isShared(found),
    );
    for (const found of firstOfEachCode(unshared)) {
      const { code, message } = describe(found, 'prediction', rows.length);
      const where = runs.length > 1 ? `In the seed ${quote(seed)}, ` : '';
      findings.set(code, { code, message: `${where}${message} The gold is not written so.` });
    }
  }
  return [...findings.values()];
}

function findFaults(task: TaskRules, texts: string[]): Recurring[] {
  const sample = sampleOf(texts);
  // A sample cannot miss what one text in a hundred has, so a sound file is not read to its end.
  const mayRecur = ({ pattern, enough }: Kind): boolean =>
    enough(texts.length) < texts.length / 100 || sample.some((text) => pattern.test(text));
  const kinds = kindsFor(task, FAULTS).filter(mayRecur);
  return firstOfEachCode(kinds.flatMap((kind) => recurring(kind, texts)));
}

/** Looks at what is left without the faults, so that no mark is reported twice. */
function findDoubts(task: TaskRules, texts: string[], faults: Recurring[]): Recurring[] {
  const sample = sampleOf(texts)
    // An empty text, as for a question with no answer, says nothing of how the others are written.
    .filter((text) => text !== '')
    .map((text) => faults.reduce((rest, { kind }) => rest.replace(kind.pattern, ''), text));
  return kindsFor(task, DOUBTS)
    .filter(({ code }) => !faults.some(({ kind }) => kind.code === code))
    .flatMap((kind) => recurring(kind, sample));
}

const kindsFor = ({ metrics }: TaskRules, kinds: Kind[]): Kind[] =>
  kinds.filter(({ affects }) => !affects || metrics.some(affects));

const firstOfEachCode = (found: Recurring[]): Recurring[] =>
  found.filter(({ kind }, at) => found.findIndex((one) => one.kind.code === kind.code) === at);

/** The marks of a kind that enough texts have: the ten most frequent, in that order. */
function recurring(kind: Kind, texts: string[]): Recurring[] {
  const { counts, all } = countMarks(kind, texts);
  return [...counts]
    .filter(([, count]) => count >= kind.enough(all))
    .sort((a, b) => b[1] - a[1])
    .slice(0, 10)
    .map(([mark, count]) => ({ kind, mark, count, all }));
}

/** For each mark, how many texts have it. Numbers within a mark do not tell it from another. */
function countMarks(
  { pattern, among }: Kind,
  texts: string[],
): { counts: Map<string, number>; all: number } {
  const counts = new Map<string, number>();
  const add = (mark: string): unknown => counts.set(mark, (counts.get(mark) ?? 0) + 1);
  const eligible = among ? texts.filter((text) => among.test(text)) : texts;
  for (const text of eligible) {
    if (pattern.global) new Set(text.match(pattern)?.map(withoutNumbers)).forEach(add);
    else if (pattern.test(text)) add('');
  }
  return { counts, all: eligible.length };
}

const withoutNumbers = (mark: string): string => mark.replace(/\d+(?=[>\]]$)/, '0');

/** Spread over the whole list, and in step with no period that its rows may have. */
function sampleOf<Item>(items: Item[]): Item[] {
  if (items.length <= SAMPLE_SIZE) return items;
  const step = items.length / SAMPLE_SIZE;
  return Array.from(
    { length: SAMPLE_SIZE },
    (_, at) => items[Math.floor(step * (at + ((at * GOLDEN_RATIO) % 1)))],
  );
}

function describe({ kind, mark, count, all }: Recurring, noun: string, size = all): Finding {
  const share = `${counted(count)} of ${counted(all, all < size ? `examined ${noun}` : noun)}`;
  const example = mark === '' ? '' : ` One such mark is ${quote(mark.trim())}.`;
  return { code: kind.code, message: `${share} ${kind.message}${example}` };
}
