import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Child } from '../support/processes.js';

const MIB = 32;

/** A data folder that can be filled: a small tmpfs, or a limit on file size where none may be mounted. */
export class Disk {
  readonly method: 'tmpfs' | 'prlimit';

  constructor(readonly folder: string) {
    const { status } = spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${MIB}m`, 'tmpfs', folder]);
    this.method = status === 0 ? 'tmpfs' : 'prlimit';
  }

  /** Returns the function that makes room again. */
  fill(writers: Child[]) {
    if (this.method === 'tmpfs') {
      const filler = join(this.folder, 'filler');
      expect(() => writeFileSync(filler, Buffer.alloc(MIB * 2 ** 20))).toThrow(/ENOSPC/);
      return () => rmSync(filler);
    }
    const limit = (bytes: string) => {
      for (const { process } of writers) {
        execFileSync('prlimit', ['--pid', String(process.pid), `--fsize=${bytes}:`]);
      }
    };
    limit('0');
    return () => limit('unlimited');
  }

  /** The paths of all files in the blob store, unfinished ones too, but not its marker. */
  blobs() {
    return readdirSync(join(this.folder, 'blobs'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.name !== 'site')
      .map((entry) => join(entry.parentPath, entry.name));
  }

  unmount() {
    if (this.method === 'tmpfs') execFileSync('umount', ['--lazy', this.folder]);
  }
}
