/** Folders and archives whose files are kept exactly as they are, such as a program's. */
import { once } from 'node:events';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { DEFAULT_LIMITS, type Limits } from '../limits.js';
import type { Source } from '../source.js';
import { isExecutable } from './archive-entry.js';
import { Budget } from './budget.js';
import { fileSource, onDisk } from './disk.js';
import { cleanName } from './names.js';
import { checkNameLength, listArchive, readWhole } from './open.js';
import { refusal, repeated } from './refusals.js';

export interface TreeFile {
  /** Relative, with forward slashes and no `..`. */
  path: string;
  bytes: Buffer;
  executable?: boolean;
}

/** These change while the files that matter do not, and would make each push a new version. */
const LEFT_BEHIND =
  /(^|\/)(\.git|\.DS_Store|\._[^/]*|__MACOSX|__pycache__|\.ipynb_checkpoints)(\/|$)/;

/** A fixed local date, so that a zip has the same bytes at any time and in every zone. */
const UNDATED = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true };

const byPath = (a: TreeFile, b: TreeFile): number => (a.path < b.path ? -1 : 1);

/** An archive's files in the order of their paths, or null for a plain file. Inner archives stay packed. */
export async function readTree(source: Source, limits: Limits): Promise<TreeFile[] | null> {
  const { name } = source;
  const budget = new Budget(limits);
  const entries = await listArchive(name, await readWhole(source, name, budget), budget);
  if (!entries) return null;
  const files = new Map<string, TreeFile>();
  for (const entry of entries) {
    const path = cleanName(entry.name);
    if (path === '' || LEFT_BEHIND.test(path)) continue;
    checkNameLength(name, path);
    if (files.has(path)) throw repeated(name, path);
    budget.spendBytes(name, entry.cost);
    const bytes = await entry.read(`${name}/${path}`);
    files.set(path, { path, bytes, executable: entry.executable });
  }
  return [...files.values()].sort(byPath);
}

/** A zip of these files. The same files in the same order give the same bytes. */
export async function packTree(files: Iterable<TreeFile>): Promise<Buffer> {
  const { ZipFile } = await import('yazl');
  const zip = new ZipFile();
  const chunks: Buffer[] = [];
  zip.outputStream.on('data', (chunk: Buffer) => chunks.push(chunk));
  for (const { path, bytes, executable } of files) {
    zip.addBuffer(bytes, path, { ...UNDATED, mode: executable ? 0o100775 : 0o100664 });
    // Each file that is being deflated takes 256 KB, so the next waits until this one comes out.
    await once(zip.outputStream, 'data');
  }
  const ended = once(zip.outputStream, 'end');
  zip.end();
  await ended;
  return Buffer.concat(chunks);
}

/** A folder that reads as a zip of its files. Links are followed, but with `staysInside` not out of it. */
export function folderSource(folder: string, name: string, { staysInside = false } = {}): Source {
  const read = async (): Promise<Buffer> => {
    const root = staysInside ? await onDisk(name, realpath(folder)) : undefined;
    const walk = { budget: new Budget(DEFAULT_LIMITS), root };
    return packTree(await readFolder(folder, name, '', [], walk));
  };
  return { name, read };
}

async function refuseOutside(root: string, path: string, shown: string): Promise<void> {
  if (join(await onDisk(shown, realpath(path)), sep).startsWith(join(root, sep))) return;
  const message = 'This link leads out of the folder. Put a copy in its place, or remove it.';
  throw refusal('link-outside', shown, message);
}

async function readFolder(
  folder: string,
  name: string,
  prefix: string,
  ancestors: string[],
  walk: { budget: Budget; root?: string },
): Promise<TreeFile[]> {
  const { budget, root } = walk;
  const real = await onDisk(name, realpath(folder));
  if (ancestors.includes(real)) return [];
  const files: TreeFile[] = [];
  for (const entry of await onDisk(name, readdir(folder))) {
    if (LEFT_BEHIND.test(entry)) continue;
    const [onMachine, shown] = [join(folder, entry), `${name}/${entry}`];
    const path = prefix + cleanName(entry);
    if (root) await refuseOutside(root, onMachine, shown);
    const stats = await onDisk(shown, stat(onMachine));
    if (stats.isDirectory()) {
      files.push(...(await readFolder(onMachine, shown, `${path}/`, [...ancestors, real], walk)));
    } else if (stats.isFile()) {
      budget.spendMembers(shown, 1);
      budget.spendBytes(shown, stats.size);
      const bytes = await fileSource(onMachine, shown).read();
      files.push({ path, bytes, executable: isExecutable(stats.mode) });
    }
  }
  return files.sort(byPath);
}
