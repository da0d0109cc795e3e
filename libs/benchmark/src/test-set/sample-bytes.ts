import { gzipSync } from 'node:zlib';
import { type NamedRows, writeNpy, writeParquet } from '@holdout/formats';

export interface SampleContent {
  text: string;
  /** The same as a table, for a file whose name asks for a binary format. */
  table?: NamedRows & { hasHeader: boolean };
}

/** The extension that tells a file's format, in lower case: `jsonl` for `Answers.JSONL.gz`. */
export const formatOf = (path: string): string =>
  /\.(\w+)$/.exec(path.toLowerCase().replace(/\.gz$/, ''))?.[1] ?? '';

/** A sample's bytes, in the binary format or the compression that its name promises. */
export async function sampleBytes(path: string, { text, table }: SampleContent): Promise<Buffer> {
  const format = formatOf(path);
  let bytes: Buffer = Buffer.from(text);
  if (table && format === 'parquet') bytes = await writeParquet(table);
  if (table && format === 'npy') bytes = writeNpy(table, table.hasHeader);
  return /\.gz$/i.test(path) ? gzipSync(bytes) : bytes;
}
