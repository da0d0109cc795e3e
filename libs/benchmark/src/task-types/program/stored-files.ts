import { posix } from 'node:path';
import { type Limits, readTree, type Source, type TreeFile } from '@holdout/formats';
import { load } from '../../readers/files.js';
import { fingerprintOf } from '../../readers/fingerprint.js';
import { refuse } from '../../readers/refuse.js';

/** A file as the test set keeps it. */
export interface StoredFile {
  path: string;
  base64: string;
  executable?: true;
}

export const stored = ({ path, bytes, executable }: TreeFile): StoredFile => ({
  path,
  base64: bytes.toString('base64'),
  ...(executable && { executable }),
});

export const restored = ({ base64, ...file }: StoredFile): TreeFile => ({
  ...file,
  bytes: Buffer.from(base64, 'base64'),
});

export const digestOf = (files: StoredFile[]): string =>
  fingerprintOf(files.map(({ path, base64 }) => `${path}\0${base64}\0`));

/** These are zips inside, but a program opens them as one file. */
const ZIPPED_FORMAT = /\.(npz|xlsx|docx|ods|pt)$/i;

/** The files of a folder or archive, or else the file itself. `source` is gunzipped already. */
export async function readFiles(
  source: Source,
  limits: Limits,
  keepsPacked = ZIPPED_FORMAT,
): Promise<TreeFile[]> {
  const file = await load(source);
  const path = posix.basename(file.name.replaceAll('\\', '/')).replace(/\.gz$/i, '');
  const tree = keepsPacked.test(path) ? null : await readTree(file, limits);
  const files = tree ?? [{ path, bytes: file.bytes }];
  if (files.length === 0) {
    refuse({ file: file.name }, 'empty-file', 'This holds no files. Check the path.');
  }
  checkPaths(
    file.name,
    files.map((one) => one.path),
  );
  return files;
}

/** Refuses paths that no folder could hold together. */
export function checkPaths(file: string, paths: string[]): void {
  const all = new Set(paths);
  const isBelowAFile = (parts: string[]): boolean =>
    parts.some((_, depth) => all.has(parts.slice(0, depth).join('/')));
  const split = paths.map((path) => path.split('/'));
  if (all.size < paths.length || split.some(isBelowAFile)) {
    const message =
      'Two files or folders here have the same name. Keep one; or, if they are different runs, ' +
      'put them in folders named seed-1, seed-2 and so on.';
    refuse({ file }, 'duplicate-files', message);
  }
  if (split.flat().some((name) => Buffer.byteLength(name) > 255)) {
    const message = "A file's name is longer than the limit of 255 bytes. Shorten it.";
    refuse({ file }, 'name-length-limit', message);
  }
}
