import { parquetWriteBuffer } from 'hyparquet-writer';
import type { Sample } from './sample.js';

type Value = string | number;
type Writer = (column: string, values: Value[]) => string | Uint8Array;

const records = (column: string, values: Value[]) =>
  values.map((value, index) => ({ index, [column]: value }));
const delimited =
  (delimiter: string): Writer =>
  (column, values) =>
    [['index', column], ...values.entries()].map((row) => `${row.join(delimiter)}\n`).join('');

export const parquetOf = (columns: Record<string, unknown[]>, options: object = {}) =>
  Buffer.from(
    parquetWriteBuffer({
      columnData: Object.entries(columns).map(([name, data]) => ({ name, data })),
      ...options,
    }),
  );

/** By the end of a file's name. */
const WRITERS: Record<string, Writer> = {
  tsv: delimited('\t'),
  csv: delimited(','),
  txt: (_, values) => `${values.join('\n')}\n`,
  jsonl: (column, values) =>
    records(column, values)
      .map((row) => `${JSON.stringify(row)}\n`)
      .join(''),
  'records.json': (column, values) => JSON.stringify(records(column, values), null, 1),
  'array.json': (_, values) => JSON.stringify(values),
  'map.json': (_, values) => JSON.stringify({ ...values }),
  'columns.json': (column, values) => JSON.stringify({ [column]: { ...values } }),
  parquet: (column, values) => parquetOf({ index: [...values.keys()], [column]: values }),
};

/** One task of one value a row, in each format. */
export const rowSamples = (
  task: Sample['task'],
  gold: Value[],
  predictions: Value[],
  score: number,
): Sample[] =>
  Object.entries(WRITERS).map(([name, write]) => {
    const extension = name.replace(/.*\./, '');
    return {
      name,
      task: { ...task, gold: `gold.${extension}` },
      gold: { [`gold.${extension}`]: write('label', gold) },
      predictions: { [`${task.name}.${extension}`]: write('prediction', predictions) },
      score,
    };
  });
