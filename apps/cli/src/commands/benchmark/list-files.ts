import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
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
