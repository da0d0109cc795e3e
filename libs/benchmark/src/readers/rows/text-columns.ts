import type { Table } from '@holdout/formats';
import type { TaskDefinition } from '../../model/index.js';
import { columnAt } from '../columns.js';
import { lacksColumn } from '../examples/table-rows.js';
import { isHeaderlessOriginal } from '../tables/gold-columns.js';

/** The usual names of an example's fields. */
const USUAL_NAMES = [
  ['sentence1', 'sentence2'],
  ['premise', 'hypothesis'],
  ['question1', 'question2'],
  ['question', 'sentence'],
  ['question', 'passage'],
  ['text1', 'text2'],
  ['text_a', 'text_b'],
  ['sentence_a', 'sentence_b'],
  ['text'],
  ['sentence'],
  ['review'],
  ['tweet'],
];

export interface TextColumns {
  names: string[];
  text: number[][];
}

/** Names that show a row to be a header. */
export const textHeaderNames = ({ audit, gold }: TaskDefinition): string[] =>
  [...(audit.text ?? []), ...(gold.layout?.textNames ?? []).flat(), ...USUAL_NAMES.flat()].filter(
    (name) => typeof name === 'string',
  );

/** Finds the text columns: by `columns.text`, the test set's names, the preset, or the usual names. */
export function findText(
  table: Table,
  { audit, gold: { layout } }: TaskDefinition,
  testNames?: string[],
): TextColumns | undefined {
  const locate = (columns: (string | number)[]): number[] | undefined => {
    const found = columns.map((column) => columnAt(table, column));
    return found.every((at) => at !== undefined) ? found : undefined;
  };
  const named = (names: string[], found: number[]): TextColumns => ({
    names,
    text: names.length === 1 ? [found] : found.map((at) => [at]),
  });

  if (audit.text) {
    const found = locate(audit.text);
    if (!found) throw lacksColumn(table.file, 'text');
    // Never name a field after the header: a gold file's first row may really be data.
    const names = audit.text.map((one) => (typeof one === 'string' ? one : `column ${one}`));
    return named(names, found);
  }

  const asInTest = testNames && locate(testNames);
  if (asInTest) return named(testNames, asInTest);

  if (layout?.textNames) {
    const found = isHeaderlessOriginal(table, layout)
      ? layout.headerless?.text
      : layout.textNames.map(locate).find(Boolean);
    if (found) return named(layout.textNames[0], found);
  }

  const present = USUAL_NAMES.filter(locate);
  const fullest = present.filter(
    (names) =>
      !present.some((other) => other !== names && names.every((name) => other.includes(name))),
  );
  const found = fullest.length === 1 && locate(fullest[0]);
  return found ? named(fullest[0], found) : undefined;
}
