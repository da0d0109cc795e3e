import { isJsonObject } from '@holdout/formats';
import { numberKey } from '@holdout/metrics';
import type { TaskDefinition } from '../../model/index.js';
import { listIn, nestedValue, textsOf } from '../../readers/columns.js';
import type { GoldReader } from '../../readers/rows/row-text.js';
import { CellError } from '../../readers/tables/cell-reader.js';

// A message about the gold reaches logs, so it must not quote the cell.
const NO_ANSWER = new CellError(
  'empty-value',
  'This row has no answer. Give a text, a list of texts, or an object with `value` and `aliases`.',
);
const NOT_A_NUMBER = new CellError(
  'not-a-number',
  "This row's answer is not one number, so `numeric-match` could never match it. Write it without words or units, or use `exact-match`.",
);

/** GSM8K's answers show their working, and end in a line such as `#### 18`. */
const withoutWorking = (answer: string): string => answer.split(/^#### /m).at(-1) ?? '';

/** A JSON list, a list of texts as pandas writes it, TriviaQA's or SQuAD's object, or else one answer. */
function aliasesIn(cell: string): string[] {
  const value = nestedValue(cell);
  if (isJsonObject(value)) {
    return textsOf([value.value, value.aliases, value.text].flat().filter(Boolean));
  }
  if (Array.isArray(value)) return textsOf(value.filter((alias) => alias !== null));
  return /^\s*\[['"]/.test(cell) && /['"]\]\s*$/.test(cell) ? listIn(cell) : [withoutWorking(cell)];
}

export function aliasReader({ metrics }: TaskDefinition): GoldReader<string[]> {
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
