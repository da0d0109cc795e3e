import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Files } from './demo-benchmark.js';

export async function writeFiles(directory: string, files: Files): Promise<void> {
  for (const [name, text] of Object.entries(files)) {
    const path = join(directory, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  }
}

export const lines = (rows: string[]): string => `${rows.join('\n')}\n`;

export const jsonLines = (rows: object[]): string => lines(rows.map((row) => JSON.stringify(row)));

/** A table of the values, with their positions as ids. */
export const column = (header: string, values: string[]): string =>
  lines([`index\t${header}`, ...values.map((value, index) => `${index}\t${value}`)]);

/** Each run's files, in `seed-1/` and so on. */
export const bySeed = (seeds: number, run: (seed: number) => Files): Files =>
  Object.fromEntries(
    Array.from({ length: seeds }, (_, at) => at + 1).flatMap((seed) =>
      Object.entries(run(seed)).map(([name, text]) => [`seed-${seed}/${name}`, text]),
    ),
  );
