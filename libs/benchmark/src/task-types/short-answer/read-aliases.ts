import { isJsonObject, type Problem } from '@holdout/formats';
import { numberKey } from '@holdout/metrics';
import type { GoldRequest, ImportedGold, TaskDefinition } from '../../model/index.js';
import { listIn, nestedValue, textsOf } from '../../readers/columns.js';
import { warnOfGoldMarkup } from '../../readers/markup/find-markup.js';
import { GOLD_NAMES } from '../../readers/outputs/output-type.js';
import { CellError, type CellReader } from '../../readers/tables/cell-reader.js';
import { openGold } from '../../readers/tables/gold-columns.js';
import { readRowGold, type RowGold } from '../../readers/tables/read-gold.js';
import { unfitTokenisers } from '../../readers/unfit-tokeniser.js';

// A message about the gold reaches logs, so it must not quote the cell.
const NO_ANSWER = new CellError(
  'empty-value',
  'This row has no answer. Give a text, a list of texts, or an object with `value` and `aliases`.',
);
const NOT_A_NUMBER = new CellError(
  'not-a-number',
  "This row's answer is not one number, so `numeric-match` could never match it. Write it with a decimal point and without words or units, as in -1200.5, or use `exact-match`.",
);

/** GSM8K's answers show their working, and end in a line such as `#### 18`. */
const withoutWorking = (answer: string): string => answer.split(/^#### /m).at(-1) ?? '';

/** A JSON list, a list of texts as pandas writes it, TriviaQA's or SQuAD's object, or else one answer. */
function aliasesIn(cell: string): string[] {
  const value = nestedValue(cell);
  if (isJsonObject(value)) {
    return textsOf([value.value, value.aliases, value.text].flat().filter(Boolean));
  }
  // An answer such as `[0, 1]` is an interval. A file's own list of numbers comes without spaces.
  const isText = (list: unknown[]): boolean =>
    list.every((item) => typeof item !== 'string') && JSON.stringify(list) !== cell;
  if (Array.isArray(value) && !isText(value))
    return textsOf(value.filter((alias) => alias !== null));
  return /^\s*\[['"]/.test(cell) && /['"]\]\s*$/.test(cell) ? listIn(cell) : [withoutWorking(cell)];
}

export function aliasReader({ metrics }: TaskDefinition): CellReader<string[]> {
  const needsNumber = metrics.some(({ id, averaged }) => averaged && id === 'numeric-match');
  return {
    read(cell) {
      const aliases = [...new Set(aliasesIn(cell))].filter((alias) => alias.trim() !== '');
      if (aliases.length === 0) return NO_ANSWER;
      return needsNumber && aliases.every((one) => numberKey(one) === null)
        ? NOT_A_NUMBER
        : aliases;
    },
  };
}

/** The share of such questions below which they are stray, as decimals are in a trivia set. */
const BLURRED_SHARE = 0.02;

/** Normalising drops signs, points and fractions' bars, which gives a wrong number the gold's form. */
function warnOfBlurredNumbers(
  { metrics }: TaskDefinition,
  gold: string[][],
  file: string,
): Problem[] {
  const metric = metrics.find(
    ({ id, averaged, options }) =>
      averaged && id !== 'numeric-match' && options.normalise !== 'gsm8k',
  );
  if (!metric) return [];
  const isBlurred = (alias: string): boolean => /[-./]\d/.test(alias) && numberKey(alias) !== null;
  const blurred = gold.filter((aliases) => aliases.some(isBlurred));
  if (blurred.length < BLURRED_SHARE * gold.length) return [];
  const message = `Some answers are numbers with a sign, a point or a fraction. \`${metric.id}\` ignores punctuation, so it takes 35 for 3.5 and 3 for -3. Score numbers by \`numeric-match\`.`;
  return [{ code: 'numbers-as-text', file, message }];
}

export async function readAliasGold(
  request: GoldRequest,
): Promise<ImportedGold<RowGold<string[]>>> {
  const { task, limits } = request;
  const columns = await openGold(request, () => true, GOLD_NAMES);
  const imported = readRowGold(columns, aliasReader(task), limits);
  // Only `token-f1` splits answers into words, and it does so as for `extractive-qa`.
  const metrics = task.metrics
    .filter(({ id }) => id === 'token-f1')
    .map((spec) => ({ ...spec, options: { language: spec.options.language } }));
  const aliases = imported.gold.values.flat();
  imported.warnings.push(
    ...unfitTokenisers({ ...task, metrics }, columns.table.file, aliases, 'answer'),
    ...warnOfBlurredNumbers(task, imported.gold.values, columns.table.file),
    ...warnOfGoldMarkup(task, columns.table.file, aliases, 'answer'),
  );
  return imported;
}
