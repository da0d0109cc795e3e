import { lstatSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { TreeFile } from '@holdout/formats';
import { CliError } from '../../terminal/output.js';

export const DEFINITION = 'benchmark.yaml';

/** Writes all or nothing. Each top folder must be new, so no link in it can lead elsewhere. */
export async function writeNew(directory: string, files: TreeFile[]): Promise<void> {
  await mkdir(directory, { recursive: true });
  const tops = [...new Set(files.map(({ path }) => join(directory, path.split('/')[0])))];
  const taken = tops.findLast((path) => lstatSync(path, { throwIfNoEntry: false }));
  if (taken) throw new CliError('exists', `${taken} exists. Move it away, or name another folder.`);
  try {
    for (const { path, bytes, executable } of files) {
      const target = join(directory, path);
      await mkdir(dirname(target), { recursive: true });
      await writeFile(target, bytes, { flag: 'wx', mode: executable ? 0o777 : 0o666 });
    }
  } catch (error) {
    for (const path of tops) await rm(path, { recursive: true, force: true });
    throw new CliError('not-written', `Nothing was written: ${(error as Error).message}`);
  }
}

export const shellWord = (text: string): string =>
  /^[\w./:@+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
