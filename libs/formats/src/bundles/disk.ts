import { createReadStream, type Stats } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import type { Limits } from '../limits.js';
import type { Source } from '../source.js';
import { Budget } from './budget.js';
import type { Bundle } from './bundle.js';
import { cleanName, hasArchiveExtension, isClutter } from './names.js';
import { openFile, openMember } from './open.js';
import { joinPieces, PIECE_BYTES, type Pieces, SMALL_BYTES } from './pieces.js';
import { refusal } from './refusals.js';

const DENIED = 'You have no permission to read this. Check its owner and mode.';
const MISSING = 'There is no such file or folder. Check the path, and where a link points.';

const FAULTS: Partial<Record<string, [code: string, message: string]>> = {
  ENOENT: ['missing-file', MISSING],
  ENOTDIR: ['missing-file', MISSING],
  ELOOP: ['missing-file', MISSING],
  ENAMETOOLONG: ['missing-file', MISSING],
  EACCES: ['unreadable-file', DENIED],
  EPERM: ['unreadable-file', DENIED],
  EISDIR: ['unreadable-file', 'This is a folder, but a file is needed. Name the file.'],
  ERR_FS_FILE_TOO_LARGE: [
    'unreadable-file',
    'This file is over 2 GiB. Check that it is the right one.',
  ],
};

const PACKED_MODEL = /(^|\/)(model|weights|checkpoint)s?\.[^/]*$/i;

export function fileSource(path: string, name = path.split(sep).join('/')): Source {
  return { name, read: () => onDisk(name, readFile(path)) };
}

/** Paths from the nearest folder that holds them all, so nothing above it can pass for a task or a seed. */
export function bundleNames(paths: string[]): string[] {
  const absolute = paths.map((path) => resolve(path));
  const root = commonFolder(absolute);
  return absolute.map((path) => cleanName(relative(root, path)));
}

/** Opens the files and folders of one submission: a bundle for each path, in order. */
export async function openPaths(paths: string[], limits: Limits): Promise<Bundle[]> {
  const budget = new Budget(limits);
  const absolute = paths.map((path) => resolve(path));
  const names = bundleNames(paths);
  const bundles: Bundle[] = [];
  for (const [i, path] of absolute.entries()) {
    if (absolute.indexOf(path) < i) {
      throw refusal('duplicate-path', paths[i], 'This path is given twice. Give each once.');
    }
    const name = names[i];
    const stats = await onDisk(paths[i], stat(path));
    if (stats.isDirectory()) {
      bundles.push({ name, members: await openFolder(path, '', [], budget) });
    } else {
      budget.checkBytes(name, stats.size);
      const large =
        stats.size > SMALL_BYTES
          ? { pieces: piecesOf(path, name), plain: countedSource(path, name, stats, budget) }
          : undefined;
      bundles.push(await openFile(fileSource(path, name), budget, large));
    }
  }
  return bundles;
}

function commonFolder(paths: string[]): string {
  let folder = dirname(paths[0] ?? sep);
  const holdsAll = (): boolean => paths.every((path) => path.startsWith(join(folder, sep)));
  while (!holdsAll() && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

/** Opens a folder, following links. A file counts against the limits only once it is read. */
async function openFolder(
  folder: string,
  prefix: string,
  ancestors: string[],
  budget: Budget,
): Promise<Source[]> {
  const real = await onDisk(prefix || folder, realpath(folder));
  if (ancestors.includes(real)) return [];

  const members: Source[][] = [];
  for (const entry of (await onDisk(prefix || folder, readdir(folder))).sort()) {
    const path = join(folder, entry);
    const name = prefix + cleanName(entry);
    // A broken link matters only if it turns out to be a prediction file, and reading it says so.
    const stats = await stat(path).catch(() => null);
    if (isClutter(stats?.isDirectory() ? `${name}/` : name)) continue;
    if (!stats) {
      members.push([fileSource(path, name)]);
    } else if (stats.isDirectory()) {
      members.push(await openFolder(path, `${name}/`, [...ancestors, real], budget));
    } else if (stats.isFile()) {
      const source = countedSource(path, name, stats, budget);
      const isModel =
        hasArchiveExtension(name) &&
        (stats.size > budget.limits.uploadBytes || PACKED_MODEL.test(name));
      members.push(isModel ? [source] : await openMember(source, 1, budget));
    }
  }
  return members.flat();
}

function countedSource(path: string, name: string, { size }: Stats, budget: Budget): Source {
  let unspent = size;
  return {
    name,
    async read(watch) {
      budget.spendBytes(name, unspent);
      unspent = 0;
      if (!watch || size <= SMALL_BYTES) return fileSource(path, name).read();
      const content = await joinPieces(piecesOf(path, name)(), size, watch);
      // The file may have grown since it was listed.
      return content.length > size ? fileSource(path, name).read() : content;
    },
  };
}

const piecesOf = (path: string, name: string): Pieces =>
  async function* () {
    try {
      yield* createReadStream(path, { highWaterMark: PIECE_BYTES });
    } catch (error) {
      throw explained(name, error);
    }
  };

export async function onDisk<Result>(file: string, operation: Promise<Result>): Promise<Result> {
  try {
    return await operation;
  } catch (error) {
    throw explained(file, error);
  }
}

function explained(file: string, error: unknown): unknown {
  const fault = FAULTS[(error as NodeJS.ErrnoException).code ?? ''];
  return fault ? refusal(fault[0], file, fault[1]) : error;
}
