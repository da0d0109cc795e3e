import { createHash } from 'node:crypto';
import { InputError, type TreeFile } from '@holdout/formats';
import type { BundleFiles } from './bundle-files.js';
import type { NamedPath } from './competition.js';

const ARCHIVE = /\.(zip|tar|tgz|tar\.gz)$/i;
const DEEPEST_ARCHIVE = 3;

/** The same for two copies of a file that differ in their line ends or byte-order mark. */
export function fingerprint(bytes: Buffer): string | undefined {
  const isMarked = bytes.subarray(0, 3).equals(Buffer.from('\uFEFF'));
  const hash = createHash('sha256');
  let end = bytes.length;
  while (end > 0 && bytes[end - 1] <= 0x20) end--;
  for (let at = isMarked ? 3 : 0; at < end; at += 1 << 20) {
    const piece = bytes.toString('latin1', at, Math.min(end, at + (1 << 20)));
    hash.update(piece.replaceAll('\r', ''), 'latin1');
  }
  return end > 0 ? hash.digest('hex') : undefined;
}

/** Recognises copies of the reference data, so that none becomes public. */
export class References {
  private readonly fingerprints = new Set<string | undefined>();

  private constructor(private readonly bundle: BundleFiles) {}

  static async of(bundle: BundleFiles, paths: NamedPath[]): Promise<References> {
    const references = new References(bundle);
    const trees = new Set<TreeFile[] | undefined>();
    for (const path of paths) trees.add(await bundle.tree(path));
    for (const { bytes } of [...trees].flatMap((tree) => tree ?? []))
      references.fingerprints.add(fingerprint(bytes));
    references.fingerprints.delete(undefined);
    return references;
  }

  /** Whether the file is a copy, or an archive with one. An archive that cannot be searched may be. */
  async mayBeIn(file: TreeFile, depth = 0): Promise<boolean> {
    if (this.fingerprints.has(fingerprint(file.bytes))) return true;
    if (!ARCHIVE.test(file.path)) return false;
    if (depth >= DEEPEST_ARCHIVE) return true;
    try {
      for (const member of (await this.bundle.unpack(file)) ?? [])
        if (await this.mayBeIn(member, depth + 1)) return true;
      return false;
    } catch (error) {
      if (error instanceof InputError) return true;
      throw error;
    }
  }
}
