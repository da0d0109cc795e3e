import { posix } from 'node:path';
import { quote, quoteSome, readTree, type Limits, type TreeFile } from '@holdout/formats';
import type { NamedPath } from './competition.js';
import type { Notes } from './notes.js';

/** A file's bytes, or a folder's files. */
export type Content = Buffer | TreeFile[];

export const below = (files: TreeFile[], folder: string): TreeFile[] =>
  files
    .filter(({ path }) => path.startsWith(folder))
    .map((file) => ({ ...file, path: file.path.slice(folder.length) }));

const sizeOf = (files: TreeFile[]): number =>
  files.reduce((sum, { bytes }) => sum + bytes.length, 0);

/** The files beside a bundle's configuration. A path is only ever looked up among them. */
export class BundleFiles {
  private readonly unused: Set<string>;
  private readonly archives = new Map<Buffer, TreeFile[] | null>();
  private readonly folders = new Map<string, TreeFile[]>();
  private bytesLeft: number;

  constructor(
    private readonly files: TreeFile[],
    private readonly limits: Limits,
    private readonly notes: Notes,
  ) {
    this.unused = new Set(files.map(({ path }) => path));
    this.bytesLeft = limits.unpackedBytes - sizeOf(files);
  }

  /** The same path always gives the same object. A zip that was never packed is found as its folder. */
  find({ path, key }: NamedPath): Content | undefined {
    const clean = posix.normalize(path.replaceAll('\\', '/')).replace(/\/$/, '');
    const found =
      this.file(clean) ?? this.folder(clean) ?? this.folder(clean.replace(/\.zip$/i, ''));
    if (!found) this.notes.add('missing-file', key, `The bundle has no ${quote(path)}.`);
    return found;
  }

  /** A folder, an unpacked archive, or a lone file under its own name. */
  async tree(named: NamedPath): Promise<TreeFile[] | undefined> {
    const found = this.find(named);
    if (!Buffer.isBuffer(found)) return found;
    const path = posix.basename(named.path.replaceAll('\\', '/'));
    const unpacked = /\.zip$/i.test(path) ? await this.unpack({ path, bytes: found }) : null;
    if (unpacked) return unpacked;
    if (!this.folders.has(named.path)) this.folders.set(named.path, [{ path, bytes: found }]);
    return this.folders.get(named.path);
  }

  /** Null for a plain file. All archives share one limit on their size. */
  async unpack({ path, bytes }: TreeFile): Promise<TreeFile[] | null> {
    if (!this.archives.has(bytes)) {
      const limits = { ...this.limits, unpackedBytes: this.bytesLeft + bytes.length };
      const files = await readTree({ name: path, read: () => Promise.resolve(bytes) }, limits);
      this.bytesLeft -= sizeOf(files ?? []);
      this.archives.set(bytes, files);
    }
    return this.archives.get(bytes) ?? null;
  }

  noteUnused(): void {
    const isUsed = (prefix: string): boolean =>
      this.files.some(({ path }) => path.startsWith(prefix) && !this.unused.has(path));
    const tops = new Map<string, boolean>();
    const names = [...this.unused].map((path) => {
      const top = path.replace(/\/.*/, '/');
      if (!tops.has(top)) tops.set(top, isUsed(top));
      return tops.get(top) ? path.replace(/^([^/]*\/[^/]*\/).*/, '$1') : top;
    });
    if (names.length === 0) return;
    const list = quoteSome([...new Set(names)], 50);
    this.notes.add('unused-file', 'files', `These were not copied: ${list}.`);
  }

  private file(path: string): Buffer | undefined {
    this.unused.delete(path);
    return this.files.find((file) => file.path === path)?.bytes;
  }

  private folder(path: string): TreeFile[] | undefined {
    const prefix = path === '.' ? '' : `${path}/`;
    const files = this.folders.get(prefix) ?? below(this.files, prefix);
    this.folders.set(prefix, files);
    for (const file of files) this.unused.delete(prefix + file.path);
    return files.length > 0 ? files : undefined;
  }
}
