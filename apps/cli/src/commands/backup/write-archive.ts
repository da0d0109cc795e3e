import { createHash, randomBytes } from 'node:crypto';
import { createWriteStream, existsSync, rmSync } from 'node:fs';
import { link, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { gzipSync } from 'node:zlib';
import tar from 'tar-stream';
import { CliError } from '../../terminal/output.js';
import {
  finalChecksum,
  hashed,
  MANIFEST,
  MANIFEST_CHECKSUM,
  sha256,
  SUMMARY,
  type Manifest,
  type Row,
  type Summary,
} from './format.js';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export const fileExists = (file: string): CliError =>
  new CliError('file-exists', `${file} exists, and a backup overwrites nothing. Give a new name.`);

/** Takes the parts of an archive in their order: manifest, rows, blobs, summary. */
export class ArchiveWriter {
  readonly pack = tar.pack();
  private readonly hash = createHash('sha256');
  private pieces = 0;
  private rows = 0;
  private blobs = 0;

  async addManifest(manifest: Manifest): Promise<void> {
    const bytes = asJson(manifest);
    await this.addBytes(MANIFEST, bytes);
    await this.addBytes(MANIFEST_CHECKSUM, Buffer.from(`${sha256(bytes)}  ${MANIFEST}\n`));
  }

  /** Tar needs each member's size in advance, so a table is written as several members. */
  async addRows(table: string, rows: Row[]): Promise<void> {
    const lines = rows.map((row) => `${JSON.stringify(row)}\n`).join('');
    await this.addBytes(`tables/${table}/${++this.pieces}.jsonl.gz`, gzipSync(lines, { level: 3 }));
    this.rows += rows.length;
  }

  async addBlob(blob: string, size: number, stored: AsyncIterable<Buffer>): Promise<void> {
    await this.add(`blobs/${blob}`, size, stored);
    this.blobs++;
  }

  async finish(lostBlobs: string[]): Promise<Summary> {
    const counts = { rows: this.rows, blobs: this.blobs, lostBlobs };
    const summary = { ...counts, sha256: finalChecksum(this.hash.copy(), counts) };
    await this.addBytes(SUMMARY, asJson(summary));
    this.pack.finalize();
    return summary;
  }

  private addBytes(name: string, bytes: Buffer): Promise<void> {
    return this.add(name, bytes.length, [bytes]);
  }

  private async add(
    name: string,
    size: number,
    content: AsyncIterable<Buffer> | Buffer[],
  ): Promise<void> {
    const header = { name, size, mode: 0o600 };
    await pipeline(hashed(this.hash, header, content), this.pack.entry(header));
  }
}

const asJson = (value: object): Buffer => Buffer.from(`${JSON.stringify(value, null, 2)}\n`);

/** The file appears only when `fill` has succeeded and all is on disk. */
export async function writeArchive<Result>(
  file: string,
  fill: (archive: ArchiveWriter) => Promise<Result>,
): Promise<Result> {
  const partial = `${file}.${randomBytes(4).toString('hex')}.partial`;
  const interrupt = (signal: NodeJS.Signals): void => {
    rmSync(partial, { force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);
  const archive = new ArchiveWriter();
  const output = createWriteStream(partial, { flags: 'wx', mode: 0o600, flush: true });
  const written = pipeline(archive.pack, output);
  try {
    const [, result] = await Promise.all([written, fill(archive)]);
    await renameIfFree(partial, file);
    return result;
  } finally {
    archive.pack.destroy();
    await written.catch(() => undefined);
    await rm(partial, { force: true });
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}

/** A link fails where a rename would overwrite, but not every file system has links. */
async function renameIfFree(from: string, to: string): Promise<void> {
  await link(from, to).catch(async () => {
    if (existsSync(to)) throw fileExists(to);
    await rename(from, to);
  });
}
