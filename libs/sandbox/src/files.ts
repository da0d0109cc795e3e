import { constants } from 'node:fs';
import { lstat, open } from 'node:fs/promises';
import { join } from 'node:path';
import type { ProgramOutcome, SandboxFile } from './run.js';

/** The folders that every run has, even if it is given no file in them. */
const STANDARD_FOLDERS = ['program', 'input', 'input/ref', 'input/res', 'output', 'tmp'];
const MAX_NAME_BYTES = 255;
const MAX_PATH_BYTES = 2048;

const isPlainName = (name: string): boolean =>
  !['', '.', '..'].includes(name) &&
  !name.includes('\0') &&
  Buffer.byteLength(name) <= MAX_NAME_BYTES;

/** The folders to make for these files, parents first. Throws unless each path names a new file below the root. */
export function foldersOf(files: SandboxFile[]): string[] {
  const folders = new Set(STANDARD_FOLDERS);
  for (const { path } of files) {
    const names = path.split('/');
    if (!names.every(isPlainName) || Buffer.byteLength(path) > MAX_PATH_BYTES) {
      throw new RangeError(`A program cannot be given a file named ${JSON.stringify(path)}.`);
    }
    for (let depth = 1; depth < names.length; depth++) folders.add(names.slice(0, depth).join('/'));
  }
  const taken = new Set(folders);
  for (const { path } of files) {
    if (taken.has(path)) {
      throw new RangeError(
        `Two of a program's files or folders are named ${JSON.stringify(path)}.`,
      );
    }
    taken.add(path);
  }
  return [...folders];
}

export const modeOf = (file: SandboxFile): number => (file.executable ? 0o700 : 0o600);

export interface Results extends Pick<ProgramOutcome, 'outputs' | 'irregular'> {
  tooLarge: boolean;
}

/** Reads the named files of `root/output`. Call it when the program's processes have ended. */
export async function readResults(
  root: string,
  names: string[],
  maxBytes: number,
): Promise<Results> {
  const results: Results = { outputs: new Map(), irregular: [], tooLarge: false };
  const folder = join(root, 'output');
  for (const name of names) {
    if (!isPlainName(name) || name.includes('/')) throw new RangeError(`Not a file name: ${name}`);
    try {
      const path = join(folder, name);
      const stats = (await lstat(folder)).isDirectory() ? await lstat(path) : undefined;
      if (!stats?.isFile()) results.irregular.push(name);
      else if (stats.size > maxBytes) results.tooLarge = true;
      else results.outputs.set(name, await readRegular(path));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EACCES') results.irregular.push(name);
      else if (code !== 'ENOENT') throw error;
    }
  }
  return results;
}

async function readRegular(path: string): Promise<Buffer> {
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    return await file.readFile();
  } finally {
    await file.close();
  }
}
