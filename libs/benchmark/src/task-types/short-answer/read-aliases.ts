import { isJsonObject } from '@holdout/formats';
import { numberKey } from '@holdout/metrics';
import type { GoldRequest, ImportedGold, TaskDefinition } from '../../model/index.js';
import { listIn, nestedValue, textsOf } from '../../readers/columns.js';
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
  );
  return imported;
}
