/** A row's probabilities within one cell, and which label each belongs to where no name says. */
import { counted, type Problem, quote, quoteSome, type Table } from '@holdout/formats';
import type { TaskManifest } from '../../../model/index.js';
import { listIn, nestedValue, textsOf } from '../../../readers/columns.js';
import { labelMatcher } from '../../../readers/labels.js';
import { refuse } from '../../../readers/refuse.js';
import { CellError } from '../../../readers/tables/cell-reader.js';

/** A list, an object, or numbers between spaces as `np.savetxt` writes them. */
export const isVector = (cell: string): boolean =>
  /^\s*([[{]|[-+.\d][-+.\de]*\s+[-+.\d])/.test(cell);

export function howToWrite({ labels = [], positive }: TaskManifest): string {
  const lone =
    positive === undefined ? '' : `, or one named \`probability\` for ${quote(positive)}`;
  return `Write a column of probabilities for each label, named after it (${quoteSome(labels, 10)})${lone}.`;
}

/**
 * Each label's place among probabilities without names. Toolkits order them by the classes' numbers or,
 * as scikit-learn does, alphabetically. The order of `labels` is taken only where that is the same.
 */
export function unnamedOrder(
  table: Table,
  task: TaskManifest,
): { places: number[]; warnings: Problem[] } {
  const { labels = [], labelAliases } = task;
  const match = labelMatcher(labels, labelAliases);
  const listed = [...labels.keys()];
  const numbered = [0, 1]
    .map((first) => listed.map((at) => match(String(first + at))))
    .find((order) => listed.every((label) => order.includes(label)));
  const rises = <Key>(keys: Key[]): boolean =>
    keys.every((key, at) => at === 0 || keys[at - 1] < key);
  const isSure = numbered ? rises(numbered) : rises(labels.map(Number));
  if (!numbered && !isSure && !rises(labels)) {
    const message =
      'The probabilities have no names, and toolkits order these labels differently. ' +
      `${howToWrite(task)} In JSON, an object with the labels as its keys will do.`;
    refuse(table, 'unnamed-probabilities', message);
  }
  const order = numbered ?? listed;
  const spelt = quoteSome(
    order.map((at) => labels[at]),
    10,
  );
  const message = `The probabilities have no names, so they were read in the order ${spelt}. If the model has another, the score is wrong. Name each after its label to be sure.`;
  return {
    places: listed.map((label) => order.indexOf(label)),
    warnings: isSure ? [] : [{ code: 'label-order-assumed', file: table.file, message }],
  };
}

/** Splits a cell into a cell for each label. Its warnings go into `warnings`. */
export function vectorReader(
  table: Table,
  task: TaskManifest,
  warnings: Problem[],
): (cell: string) => string[] | CellError {
  const { labels = [], labelAliases } = task;
  const match = labelMatcher(labels, labelAliases);
  const wrong = new CellError(
    'wrong-labels',
    `This row does not have one probability for each of the ${counted(labels.length, 'label')}. ${howToWrite(task)}`,
  );
  let order: ReturnType<typeof unnamedOrder> | undefined;
  return (cell) => {
    const pairs = namedValues(nestedValue(cell));
    const cells = pairs ? textsOf(pairs.map(([, value]) => value)) : listIn(cell);
    if (cells.length !== labels.length) return wrong;
    if (!pairs) {
      if (!order) warnings.push(...(order = unnamedOrder(table, task)).warnings);
      return order.places.map((place) => cells[place]);
    }
    const ofLabel: string[] = [];
    pairs.forEach(([name], at) => (ofLabel[match(name)] = cells[at]));
    return labels.every((_, at) => at in ofLabel) ? ofLabel : wrong;
  };
}

/** `{"cat": 0.9, …}`, or `[{"label": "cat", "score": 0.9}, …]` as a Hugging Face pipeline gives. */
function namedValues(value: object | undefined): [string, unknown][] | undefined {
  if (!Array.isArray(value)) return value && Object.entries(value);
  const items = value as ({ label?: string | number; score?: unknown } | null)[];
  if (items[0]?.label === undefined) return undefined;
  return items.map((item) => [textsOf([item?.label ?? ''])[0], item?.score ?? null]);
}
