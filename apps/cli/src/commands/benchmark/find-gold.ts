import { readdirSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import type { PresetTask } from '@holdout/benchmark';
import { isFile } from '../../local/is-file.js';

const DEEPEST = 4;

/** Every file a few folders deep, as absolute paths. */
export function listFiles(folder: string, depth = DEEPEST): string[] {
  return readdirSync(folder)
    .filter((name) => !/^(\.|__MACOSX$|node_modules$)/.test(name))
    .sort()
    .flatMap((name) => {
      const path = resolve(join(folder, name));
      if (isFile(path)) return [path];
      try {
        return depth > 1 ? listFiles(path, depth - 1) : [];
      } catch {
        // Skip a broken link, or a folder that we may not read.
        return [];
      }
    });
}

/**
 * The files that match the most preferred of the task's gold names, in any case and gzipped or not.
 * If several match, the organiser must choose.
 */
export function findGold({ goldNames = [] }: PresetTask, files: string[]): string[] {
  const plain = (path: string): string =>
    path.split(sep).join('/').toLowerCase().replace(/\.gz$/, '');
  for (const name of goldNames) {
    const found = files.filter((file) => plain(file).endsWith(`/${plain(name)}`));
    // A file beside its own gzipped copy is one file.
    const distinct = found.filter((file) => !found.includes(file.slice(0, -'.gz'.length)));
    if (distinct.length > 0) return distinct;
  }
  return [];
}
