import { counted, InputError, type Limits, type Problem, type Source } from '@holdout/formats';
import type { TaskDefinition } from '../definition/definition.js';
import { typeOf } from '../task-types/registry.js';
import { PRIVATE, PUBLIC, type Sides } from './hidden-rows.js';

const SIDES = new Map([
  ['public', PUBLIC],
  ['private', PRIVATE],
]);

const NO_COLUMN = {
  code: 'missing-column',
  message: 'This file lacks the column that `columns.split` gives. Correct the key, or remove it.',
};

/** By the code of the fault that such a column would have as one of clusters. */
const FAULTS: Partial<Record<string, Problem>> = {
  'missing-column': NO_COLUMN,
  'ambiguous-column': {
    code: 'ambiguous-column',
    message:
      '`columns.split` is the column of the labels, or several have its name. Give its position from 0.',
  },
  'missing-cluster': {
    code: 'bad-split',
    message: 'An example has no value in `columns.split`. Write public or private.',
  },
  'unaligned-references': {
    code: 'unaligned-references',
    message:
      "This file's `columns.split` differs from the first file's. Give a segment the same side in each.",
  },
};

/**
 * The sides that `columns.split` gives, if it is set. Like the column of clusters it holds a text for
 * each row, so the gold is read again with it in that role, and any type with clusters has splits.
 */
export async function readSplitColumn(
  task: TaskDefinition,
  sources: Source[],
  limits: Limits,
): Promise<Sides | null> {
  const { columns } = task.gold;
  if (columns.split === undefined) return null;
  const gold = { ...task.gold, columns: { ...columns, cluster: columns.split } };
  const { clusters: cells } = await typeOf(task)
    .readGold({ ...task, gold }, sources, limits)
    .catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(error.problems.map((one) => ({ ...one, ...FAULTS[one.code] })));
    });
  const file = sources[0].name;
  if (!cells) throw new InputError({ ...NO_COLUMN, file });

  const sides = cells.map((cell) => SIDES.get(cell.toLowerCase()));
  const wrong = sides.filter((side) => side === undefined).length;
  if (wrong === 0) return sides.join('');
  const message = `\`columns.split\` is neither public nor private for ${counted(wrong, 'example')}. Write one of the two, or correct the key.`;
  throw new InputError({ code: 'bad-split', file, message });
}
