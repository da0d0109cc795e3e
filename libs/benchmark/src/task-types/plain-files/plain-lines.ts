import { isParquet, jsonKind, type Limits, readLines, type Source } from '@holdout/formats';

/** A file that is read once, and then tried in one format after another. */
export interface LoadedFile extends Source {
  bytes: Buffer;
}

export const loaded = (name: string, bytes: Buffer): LoadedFile => ({
  name,
  bytes,
  read: () => Promise.resolve(bytes),
});

export const load = async (source: Source): Promise<LoadedFile> =>
  loaded(source.name, await source.read());

/** The file's lines, unless it is JSON or Parquet. */
export function plainLines({ name, bytes }: LoadedFile, limits: Limits): string[] | undefined {
  const isPlain = !isParquet(bytes) && jsonKind(bytes, name) === 'text';
  return isPlain ? readLines(bytes, name, limits) : undefined;
}

/** What stands between ASCII spaces and tabs. A word may hold a no-break space. */
export const fieldsOf = (line: string): string[] => line.match(/[^ \t]+/g) ?? [];
