import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { onDisk } from '../bundles/disk.js';
import type { CorpusFile } from './corpus.js';

/** The files at and below the paths, each once. Links are followed, and hidden names passed over. */
export async function listCorpus(paths: string[]): Promise<CorpusFile[]> {
  const files: CorpusFile[] = [];
  const seen = new Set<string>();

  async function add(path: string, isNamed: boolean): Promise<void> {
    const stats = await onDisk(path, stat(path));
    // A pipe has no real path.
    const real = await realpath(path).catch(() => path);
    if (seen.has(real)) return;
    seen.add(real);
    if (stats.isDirectory()) {
      for (const name of (await onDisk(path, readdir(path))).sort()) {
        if (name.startsWith('.')) continue;
        const child = join(path, name);
        // What cannot be opened stays in the list, so that reading it reports why.
        await add(child, false).catch(() => files.push({ path: child, size: 0 }));
      }
    } else if (isNamed || stats.isFile()) {
      files.push({ path, size: stats.size });
    }
  }

  for (const path of paths) await add(path, true);
  return files;
}
