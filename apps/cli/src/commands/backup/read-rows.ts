import type { EntityManager } from 'typeorm';
import { identifier, listSequences, type Table } from './catalogue.js';
import type { Manifest, Row } from './format.js';

const BATCH_BYTES = 1024 * 1024;
const SIZES_AT_ONCE = 5000;

/** Yields a table's rows as text, about a megabyte at a time. Call it inside a snapshot. */
export async function* readRows(manager: EntityManager, table: Table): AsyncGenerator<Row[]> {
  const from = `FROM ONLY ${identifier(table.name)} stored`;
  const values = table.columns.map(({ name }) => `${identifier(name)}::text`).join(', ');
  const rowsAt = async (places: string[]): Promise<Row[]> => {
    const query = `SELECT ARRAY[${values}] AS row ${from} WHERE ctid = ANY($1::tid[])`;
    return (await manager.query<{ row: Row }[]>(query, [places])).map(({ row }) => row);
  };

  // A row may have bytes or megabytes, so the sizes are read first and decide the batches.
  await manager.query(
    `DECLARE sizes NO SCROLL CURSOR FOR
     SELECT ctid::text AS place, octet_length(ROW(stored.*)::text) AS size ${from}`,
  );
  let batch: string[] = [];
  let bytes = 0;
  for (;;) {
    const sizes = await manager.query<{ place: string; size: number }[]>(
      `FETCH ${SIZES_AT_ONCE} FROM sizes`,
    );
    for (const { place, size } of sizes) {
      if (batch.length > 0 && bytes + size > BATCH_BYTES) {
        yield await rowsAt(batch);
        [batch, bytes] = [[], 0];
      }
      batch.push(place);
      bytes += size;
    }
    if (sizes.length < SIZES_AT_ONCE) break;
  }
  if (batch.length > 0) yield await rowsAt(batch);
  await manager.query('CLOSE sizes');
}

export async function readSequences(manager: EntityManager): Promise<Manifest['sequences']> {
  const sequences: Manifest['sequences'] = [];
  for (const name of await listSequences(manager)) {
    const [state] = await manager.query<{ value: string; isCalled: boolean }[]>(
      `SELECT last_value::text AS value, is_called AS "isCalled" FROM ${identifier(name)}`,
    );
    sequences.push({ name, ...state });
  }
  return sequences;
}
