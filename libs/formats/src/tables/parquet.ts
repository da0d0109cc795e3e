import type { Compressors, FileMetaData } from 'hyparquet';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { checkRows } from '../bundles/bounded.js';
import { Budget } from '../bundles/budget.js';
import type { Limits } from '../limits.js';
import { InputError } from '../problems/problem.js';
import { checkFields, type Column, columnarTable, VALUE_BYTES } from './columnar.js';
import { classNames, rangeIndex } from './parquet-notes.js';
import { keepDecimalsExact, spellDates, spellDecimal } from './parquet-values.js';
import type { Table } from './table.js';

export const isParquet = (bytes: Buffer): boolean =>
  bytes.toString('latin1', 0, 4) === 'PAR1' &&
  (bytes[4] === 0x15 || bytes.toString('latin1', bytes.length - 4) === 'PAR1');

export async function readParquet(file: string, bytes: Buffer, limits: Limits): Promise<Table> {
  const hyparquet = await import('hyparquet');
  const compressors = await boundedCompressors(file, limits);
  const buffer = new Uint8Array(bytes).buffer;
  try {
    const metadata = hyparquet.parquetMetadata(buffer);
    checkDeclaredSize(file, metadata, limits);
    const rows = Number(metadata.num_rows);
    const elements = hyparquet.parquetSchema(metadata).children.map(({ element }) => element);
    const scales = keepDecimalsExact(elements);
    const scan = await hyparquet.parquetScan({ file: buffer, metadata, compressors });
    const columns: Column[] = rangeIndex(metadata);
    for (const element of elements) {
      const scale = scales.get(element);
      const values: unknown[] = [];
      for (const range of scan.ranges) {
        for (const value of await scan.readColumn({ ...range, column: element.name })) {
          values.push(scale === undefined ? value : spellDecimal(value, scale));
        }
      }
      if (values.length !== rows) throw new Error('A column has the wrong length.');
      checkFields(file, values, limits);
      columns.push({ name: element.name, values: spellDates(values) });
    }
    return { ...columnarTable(file, columns, rows), classNames: classNames(metadata) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    // Leave out the library's message, which may quote a hidden label.
    const message =
      'This Parquet file is damaged, cut short or encrypted. Write it again, or save it as TSV.';
    throw new InputError({ code: 'bad-parquet', file, message });
  }
}

function checkDeclaredSize(file: string, metadata: FileMetaData, limits: Limits): void {
  checkRows(file, Number(metadata.num_rows), limits.file);
  const budget = new Budget(limits);
  budget.checkBytes(file, VALUE_BYTES * Number(metadata.num_rows));
  for (const { meta_data: chunk } of metadata.row_groups.flatMap(({ columns }) => columns)) {
    const decoded = VALUE_BYTES * Number(chunk?.num_values);
    budget.spendBytes(file, Math.max(0, Number(chunk?.total_uncompressed_size), decoded));
  }
}

/** The footer's sizes may be wrong, so each page is charged too, and unpacks no further than it says. */
async function boundedCompressors(file: string, limits: Limits): Promise<Compressors> {
  const { decompressLz4, decompressLz4Raw, decompressZstd } = await import('hyparquet-compressors');
  const { snappyUncompress } = await import('hyparquet');
  const budget = new Budget(limits);
  const charged =
    (unpack: (input: Uint8Array, length: number) => Uint8Array) =>
    (input: Uint8Array, length: number): Uint8Array => {
      budget.spendBytes(file, length);
      return length === 0 ? new Uint8Array() : unpack(input, length);
    };
  return {
    SNAPPY: charged((input, length) => {
      const output = new Uint8Array(length);
      snappyUncompress(input, output);
      return output;
    }),
    GZIP: charged(
      (input, maxOutputLength) => new Uint8Array(gunzipSync(input, { maxOutputLength })),
    ),
    BROTLI: charged(
      (input, maxOutputLength) => new Uint8Array(brotliDecompressSync(input, { maxOutputLength })),
    ),
    ZSTD: charged((input, length) => decompressZstd(input, new Uint8Array(length))),
    LZ4: charged(decompressLz4),
    LZ4_RAW: charged(decompressLz4Raw),
  };
}
