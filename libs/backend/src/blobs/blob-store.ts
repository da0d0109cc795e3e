import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  hkdfSync,
  randomBytes,
  randomUUID,
} from 'node:crypto';
import { access, mkdir, open, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/** A blob on disk: this byte, a nonce, the AES-256-GCM ciphertext, and its tag. */
const FORMAT = 1;
const HEADER_BYTES = 1 + 12;
const TAG_BYTES = 16;
const DECRYPT_STEP = 1024 * 1024;

/** An uploaded file: the name that its sender gave, and where its bytes are. */
export interface StoredFile {
  name: string;
  blob: string;
  bytes: number;
}

/**
 * Files encrypted under the site's data key and named by a keyed hash of their content, so that
 * equal files are kept once and a name confirms no guess at the labels.
 */
export class BlobStore {
  private readonly cipherKey: Buffer;
  private readonly nameKey: Buffer;

  constructor(
    readonly folder: string,
    dataKey: Buffer,
  ) {
    const derive = (use: string): Buffer => Buffer.from(hkdfSync('sha256', dataKey, '', use, 32));
    this.cipherKey = derive('blob content');
    this.nameKey = derive('blob name');
  }

  /** Encrypts `content` as it arrives. When this returns, the blob is safely on disk. */
  async put(content: AsyncIterable<Buffer> | Iterable<Buffer>): Promise<Omit<StoredFile, 'name'>> {
    const header = Buffer.concat([Buffer.of(FORMAT), randomBytes(HEADER_BYTES - 1)]);
    const cipher = createCipheriv('aes-256-gcm', this.cipherKey, header.subarray(1));
    const hash = createHmac('sha256', this.nameKey);
    let bytes = 0;
    async function* encrypted(): AsyncGenerator<Buffer> {
      yield header;
      for await (const chunk of content) {
        bytes += chunk.length;
        hash.update(chunk);
        yield cipher.update(chunk);
      }
      yield Buffer.concat([cipher.final(), cipher.getAuthTag()]);
    }

    const unfinished = join(this.folder, 'incoming', randomUUID());
    try {
      await mkdir(dirname(unfinished), { recursive: true, mode: 0o700 });
      await writeFile(unfinished, encrypted(), { mode: 0o600 });
      await flush(unfinished, 'r+');
      const blob = hash.digest('hex');
      const path = this.pathOf(blob);
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      await rename(unfinished, path);
      if (process.platform !== 'win32') await flush(dirname(path), 'r');
      return { blob, bytes };
    } finally {
      await rm(unfinished, { force: true });
    }
  }

  /** The content, checked against both its tag and its name. */
  async read(blob: string): Promise<Buffer> {
    const stored = await readFile(this.pathOf(blob));
    const content = stored.subarray(HEADER_BYTES, -TAG_BYTES);
    try {
      if (stored[0] !== FORMAT) throw new Error('Unknown format');
      const nonce = stored.subarray(1, HEADER_BYTES);
      const decipher = createDecipheriv('aes-256-gcm', this.cipherKey, nonce);
      decipher.setAuthTag(stored.subarray(-TAG_BYTES));
      // In place, so that a large upload is in memory once.
      for (let start = 0; start < content.length; start += DECRYPT_STEP) {
        decipher.update(content.subarray(start, start + DECRYPT_STEP)).copy(content, start);
      }
      decipher.final();
      if (createHmac('sha256', this.nameKey).update(content).digest('hex') !== blob) {
        throw new Error('Content of another blob');
      }
    } catch (cause) {
      const error = new Error(`Blob ${blob} is damaged`, { cause });
      throw Object.assign(error, { code: 'BLOB_DAMAGED' });
    }
    return content;
  }

  /** The content in pieces. Damage shows only at the end, as an error in place of the last. */
  async *stream(blob: string): AsyncGenerator<Buffer> {
    const file = await open(this.pathOf(blob));
    try {
      const end = (await file.stat()).size - TAG_BYTES;
      const piece = async (start: number, length: number): Promise<Buffer> =>
        (await file.read(Buffer.alloc(length), 0, length, start)).buffer;
      const decipher = createDecipheriv(
        'aes-256-gcm',
        this.cipherKey,
        await piece(1, HEADER_BYTES - 1),
      );
      decipher.setAuthTag(await piece(end, TAG_BYTES));
      let held = Buffer.alloc(0);
      for (let start = HEADER_BYTES; start < end; start += DECRYPT_STEP) {
        if (held.length > 0) yield held;
        held = decipher.update(await piece(start, Math.min(DECRYPT_STEP, end - start)));
      }
      decipher.final();
      yield held;
    } finally {
      await file.close();
    }
  }

  has(blob: string): Promise<boolean> {
    return access(this.pathOf(blob)).then(
      () => true,
      () => false,
    );
  }

  /** The names of all blobs in the folder. */
  async list(): Promise<string[]> {
    const paths = await readdir(this.folder, { recursive: true });
    return paths.map((path) => basename(path)).filter((name) => /^[\da-f]{64}$/.test(name));
  }

  async delete(blob: string): Promise<void> {
    await rm(this.pathOf(blob), { force: true });
  }

  private pathOf(blob: string): string {
    return join(this.folder, blob.slice(0, 2), blob);
  }
}

async function flush(path: string, mode: string): Promise<void> {
  const handle = await open(path, mode);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}
