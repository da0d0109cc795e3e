import type { Limits } from '../limits.js';
import { refusal } from './refusals.js';

const MIB = 1024 * 1024;

export const inMib = (bytes: number): string =>
  bytes % MIB === 0 ? `${bytes / MIB} MiB` : `${bytes} bytes`;

/** What one submission may still unpack, over all its files and the archives within them. */
export class Budget {
  private bytes = 0;
  private members = 0;

  /** Only the archives will be unpacked, so other members cost nothing. */
  readonly namesOnly: boolean;

  constructor(
    readonly limits: Limits,
    { namesOnly = false } = {},
  ) {
    this.namesOnly = namesOnly;
  }

  get bytesLeft(): number {
    return this.limits.unpackedBytes - this.bytes;
  }

  checkBytes(file: string, bytes: number): void {
    if (bytes <= this.bytesLeft) return;
    const size = inMib(this.limits.unpackedBytes);
    throw refusal(
      'unpacked-size-limit',
      file,
      `With this, the files unpack to more than the limit of ${size} (unpackedBytes). ` +
        'Send only the files that are to be scored.',
    );
  }

  spendBytes(file: string, bytes: number): void {
    this.checkBytes(file, bytes);
    this.bytes += bytes;
  }

  spendMembers(file: string, members: number): void {
    this.members += members;
    if (this.members <= this.limits.archiveMembers) return;
    throw refusal(
      'archive-members-limit',
      file,
      `With this, the archives hold more than the limit of ${this.limits.archiveMembers} members ` +
        '(archiveMembers). Pack only the prediction files.',
    );
  }
}
