import { cellOf } from '../tables/columnar.js';
import { NPY_MAGIC } from '../tables/npy.js';

export interface NamedRows {
  names: string[];
  rows: unknown[][];
}

/** A column of numbers stays one. Any other becomes text, with lists as JSON. */
export async function writeParquet({ names, rows }: NamedRows): Promise<Buffer> {
  const { parquetWriteBuffer } = await import('hyparquet-writer');
  const columnData = names.map((name, at) => {
    const data = rows.map((row) => row[at]);
    return { name, data: data.every((one) => typeof one === 'number') ? data : data.map(cellOf) };
  });
  return Buffer.from(parquetWriteBuffer({ columnData }));
}

/** An array of records, each field a string. Without `hasHeader` it is a plain array of strings. */
export function writeNpy({ names, rows }: NamedRows, hasHeader: boolean): Buffer {
  const cells = rows.flat().map((cell) => Array.from(cellOf(cell)));
  const length = cells.reduce((most, cell) => Math.max(most, cell.length), 1);
  const type = `'<U${length}'`;
  const fields = `[${names.map((name) => `('${name.replace(/['\\]/g, '')}', ${type})`).join(', ')}]`;
  const across = hasHeader || names.length === 1 ? '' : ` ${names.length}`;
  const dictionary = `{'descr': ${hasHeader ? fields : type}, 'fortran_order': False, 'shape': (${rows.length},${across}), }`;

  // Version 3 has its header in UTF-8. The values start at a multiple of 64 bytes.
  const start = 64 * Math.ceil((13 + Buffer.byteLength(dictionary)) / 64);
  const bytes = Buffer.alloc(start + 4 * length * cells.length).fill(' ', 0, start);
  bytes.write(`${NPY_MAGIC}\x03\x00`, 'latin1');
  bytes.writeUInt32LE(start - 12, 8);
  bytes.write(dictionary, 12);
  bytes.write('\n', start - 1);
  cells.forEach((characters, cell) =>
    characters.forEach((character, at) =>
      bytes.writeUInt32LE(character.codePointAt(0) ?? 0, start + 4 * (cell * length + at)),
    ),
  );
  return bytes;
}
