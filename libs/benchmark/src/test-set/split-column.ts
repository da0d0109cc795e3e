import { counted, InputError, type Problem } from '@holdout/formats';
import { type GoldRequest, withGold } from '../model/index.js';
import { typeOf } from '../task-types/registry.js';
import { PRIVATE, PUBLIC, type SplitMask } from './hidden-rows.js';

const SIDES = new Map([
  ['public', PUBLIC],
  ['private', PRIVATE],
]);

const NO_COLUMN = {
  code: 'missing-column',
  message: 'This file lacks the column that `columns.split` gives. Correct the key, or remove it.',
};

/** Rewords the problems that reading the column as clusters gives, by their codes. */
const REWORDED: Partial<Record<string, Problem>> = {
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
 * Reads the split that `columns.split` gives, if it is set. The gold is read again with that column as
 * the clusters, so every type that has clusters supports splits with no code of its own.
 */
export async function readSplitColumn(request: GoldRequest): Promise<SplitMask | null> {
  const { task, source } = request;
  const { columns } = task.gold;
  if (columns.split === undefined) return null;
  const { clusters: cells } = await typeOf(task)
    .readGold(withGold(request, { columns: { ...columns, cluster: columns.split } }))
    .catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(error.problems.map((one) => ({ ...one, ...REWORDED[one.code] })));
    });
  const file = source.name;
  if (!cells) throw new InputError({ ...NO_COLUMN, file });

  const sides = cells.map((cell) => SIDES.get(cell.toLowerCase()));
  const wrong = sides.filter((side) => side === undefined).length;
  if (wrong === 0) return sides.join('');
  const message = `\`columns.split\` is neither public nor private for ${counted(wrong, 'example')}. Write one of the two, or correct the key.`;
  throw new InputError({ code: 'bad-split', file, message });
}
