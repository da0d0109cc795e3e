import { isBinaryTable, jsonKind, type Limits, readLines, type Source } from '@holdout/formats';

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

/** The file's lines, unless it is JSON or a binary table. */
export function plainLines({ name, bytes }: LoadedFile, limits: Limits): string[] | undefined {
  const isPlain = !isBinaryTable(bytes) && jsonKind(bytes, name) === 'text';
  return isPlain ? readLines(bytes, name, limits) : undefined;
}

/** Splits at ASCII spaces and tabs only, since a word may hold a no-break space. */
export const fieldsOf = (line: string): string[] => line.match(/[^ \t]+/g) ?? [];

/**
 * Picks the lines that are a task's rows. Empty lines are skipped if the rest are as many as the
 * rows. Otherwise each is a row, except for a surplus at the end of the file.
 */
export function rowLines<Line extends { text: string }>(lines: Line[], size: number): Line[] {
  const isFilled = ({ text }: Line): boolean => text !== '';
  const filled = lines.filter(isFilled);
  if (filled.length === size) return filled;
  return lines.slice(0, Math.max(size, lines.findLastIndex(isFilled) + 1));
}
