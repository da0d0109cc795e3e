/** The classes that a column of labels has, and the marks in it that mean "no label". */
import { counted, parseNumber, type Problem } from '@holdout/formats';
import { labelKey, labelMatcher } from '../readers/labels.js';
import { ask } from './choose-columns.js';
import type { LabelledFile } from './labelled-file.js';
import { tally } from './leaks.js';
import { MOST_CLASSES, type ProposalReport } from './schemas.js';

/** A class is rare if it has this share of the rows of an average class, or less. */
const RARE = 0.05;

const RARE_CLASSES = {
  code: 'rare-classes',
  message:
    'Some classes have very few rows. Check that none is a misspelling or a mark for "no label".',
};
const SIMILAR_CLASSES = {
  code: 'similar-classes',
  message: 'Some classes differ only in spaces or punctuation. If they are one, correct the file.',
};
const MERGED_CLASSES = {
  code: 'merged-classes',
  message:
    'Labels that differ only in case, or are equal as numbers, were taken for one class. If they are not one, list each among the classes.',
};

export const SAME_LABEL =
  'Every row has the same label, as in a test split whose labels are hidden. Choose another column, or use a file with the real labels.';

/**
 * The labels that may mean "no label". A `plain` one does, unless the organiser lists it as a class.
 * Of a `doubtful` one, only the organiser knows. SNLI writes `-`, Hugging Face `-1`, and R `NA`.
 */
export function marksAmong(labels: string[]): { plain: string[]; doubtful: string[] } {
  const words = labels.filter((label) => /^(nan|#?n\/?a|null)$/i.test(label));
  const minusOne = labels.filter((label) => labelKey(label) === '-1');
  const rest = labels.filter((label) => ![...words, ...minusOne, '-'].includes(label));
  const numbers = rest.map((label) => parseNumber(label, true));
  const areNames = rest.length > 0 && numbers.every(Number.isNaN);
  // -1 is a class beside 1 alone, and on a scale that goes further down.
  const isGrade = numbers.every((number) => number === 1) || numbers.some((number) => number < 0);
  // Beside `+`, a `-` is a class.
  const dash = labels.includes('-') && !labels.includes('+') ? ['-'] : [];
  return {
    plain: [...dash, ...(areNames ? minusOne : [])],
    doubtful: [...words, ...(areNames || isGrade ? [] : minusOne)],
  };
}

/**
 * Each row's labels, spelt as in the list of classes. The order of that list is public too, so it
 * is `numbered`, as the file declares, or else sorted.
 */
export function withClasses(
  rows: string[][],
  file: LabelledFile,
  given: string[] | undefined,
  numbered: readonly string[] = [],
): { sets: string[][]; classes: ProposalReport['classes']; warnings: Problem[] } {
  const usual = new Map<string, string>();
  const spellings = new Set<string>();
  for (const [cell] of [...tally(rows.flat())].sort((a, b) => b[1] - a[1])) {
    const key = labelKey(cell);
    const spelling = /^-?\d+[.,]0+$/.test(cell) ? key : cell;
    spellings.add(spelling);
    if (!usual.has(key)) usual.set(key, spelling);
  }
  if (usual.size > MOST_CLASSES) {
    const cause = `The labels have ${counted(usual.size)} different values, and a proposal lists up to ${counted(MOST_CLASSES)} classes.`;
    ask('type', `${cause} Choose another type, or another column.`);
  }
  const { compare } = new Intl.Collator('en', { numeric: true });
  const names = given?.length
    ? given.map((name) => name.trim())
    : [...usual.values()].sort(
        (a, b) =>
          numbered.indexOf(a) - numbered.indexOf(b) ||
          parseNumber(a) - parseNumber(b) ||
          compare(a, b),
      );
  const match = labelMatcher(names);
  const isStray = (labels: string[]): boolean => labels.some((one) => Number.isNaN(match(one)));
  const stray = rows.findIndex(isStray);
  if (stray >= 0) {
    const cause = `The classes lack a label of ${counted(rows.filter(isStray).length, 'row')}, first of row ${stray + 1}.`;
    ask('classes', `${cause} Add it, or correct the file.`, file.lines?.[stray]);
  }
  if (names.length < 2) ask('label', SAME_LABEL);
  const sets = rows.map((labels) => [...new Set(labels.map((one) => names[match(one)]))]);
  const counts = tally(sets.flat());
  const classes = names.map((name) => ({ name, rows: counts.get(name) ?? 0 }));
  const rare = classes.filter(
    (one) => one.rows > 0 && one.rows <= (RARE * file.size) / names.length,
  );
  return {
    sets,
    classes,
    warnings: [
      ...(rare.length > 0 ? [RARE_CLASSES] : []),
      ...(haveTwins(names) ? [SIMILAR_CLASSES] : []),
      ...(spellings.size > counts.size ? [MERGED_CLASSES] : []),
    ],
  };
}

/** Such as `pos` and `pos.`, but not `-1` and `1`, or the grades `B+` and `B`. */
function haveTwins(names: string[]): boolean {
  const bare = names.map((name) =>
    labelKey(name).replace(/[\s.,;:!'"_]|(?<=\p{L})-(?=\p{L})/gu, ''),
  );
  const words = bare.filter((name) => /\p{L}/u.test(name));
  return new Set(words).size < words.length;
}
