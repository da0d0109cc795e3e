import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  hkdfSync,
  randomBytes,
  type DecipherGCM,
} from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { MARKER, type BlobStorage, type Chunks } from './blob-storage.js';

/** A stored blob: this byte, a nonce, the AES-256-GCM ciphertext, and its tag. */
const FORMAT = 1;
const HEADER_BYTES = 1 + 12;
const TAG_BYTES = 16;
const SMALL_BYTES = 256 * 1024;

/** An uploaded file: the name that its sender gave, and where its bytes are. */
export interface StoredFile {
  name: string;
  blob: string;
  bytes: number;
}

const damaged = (blob: string): Error =>
  Object.assign(new Error(`Blob ${blob} is damaged`), { code: 'BLOB_DAMAGED' });

/**
 * Files encrypted under the site's data key and named by a keyed hash of their content, so that
 * equal files are kept once and a name confirms no guess at the labels.
 */
export class BlobStore {
  private readonly cipherKey: Buffer;
  private readonly nameKey: Buffer;
  private readonly marker: string;

  constructor(
    readonly storage: BlobStorage,
    dataKey: Buffer,
  ) {
    const derive = (use: string): Buffer => Buffer.from(hkdfSync('sha256', dataKey, '', use, 32));
    this.cipherKey = derive('blob content');
    this.nameKey = derive('blob name');
    this.marker = derive('store marker').toString('hex');
  }

  /** Encrypts `content` as it arrives. When this returns, the blob is safely stored. */
  async put(content: Chunks): Promise<Omit<StoredFile, 'name'>> {
    const header = Buffer.concat([Buffer.of(FORMAT), randomBytes(HEADER_BYTES - 1)]);
    const cipher = createCipheriv('aes-256-gcm', this.cipherKey, header.subarray(1));
    const hash = createHmac('sha256', this.nameKey);
    const file = { blob: '', bytes: 0 };
    async function* encrypted(): AsyncGenerator<Buffer> {
      yield header;
      for await (const chunk of content) {
        file.bytes += chunk.length;
        hash.update(chunk);
        yield cipher.update(chunk);
      }
      file.blob = hash.digest('hex');
      yield Buffer.concat([cipher.final(), cipher.getAuthTag()]);
    }
    await this.storage.write(() => file.blob, encrypted());
    return file;
  }

  /** The content, checked against both its tag and its name. */
  async read(blob: string): Promise<Buffer> {
    let content = Buffer.alloc(0);
    let length = 0;
    for await (const piece of this.stream(blob)) {
      const needed = length + piece.length;
      if (needed > content.length) {
        // A large upload is in memory once. A small one is not worth a call to ask for its size.
        const room = needed > SMALL_BYTES ? await this.storage.size(blob) : 2 * needed;
        if (room < needed) throw damaged(blob);
        const larger = Buffer.alloc(room);
        content.copy(larger);
        content = larger;
      }
      length += piece.copy(content, length);
    }
    return content.subarray(0, length);
  }

  /** The content in pieces. Damage shows only at the end, as an error in place of the last. */
  stream(blob: string): AsyncGenerator<Buffer> {
    return this.decrypt(blob, this.storage.read(blob));
  }

  /** Fails with the code BLOB_DAMAGED unless `stored` is this blob, whole and under this key. */
  async verify(blob: string, stored: Chunks = this.storage.read(blob)): Promise<void> {
    const pieces = this.decrypt(blob, stored);
    while (!(await pieces.next()).done);
  }

  /** Which site has marked the store as its own. */
  async owner(): Promise<'this site' | 'another site' | 'nobody'> {
    if (!(await this.storage.has(MARKER))) return 'nobody';
    const marker = (await buffer(this.storage.read(MARKER))).toString().trim();
    return marker === this.marker ? 'this site' : 'another site';
  }

  /** Makes the store this site's. Whoever fills a new store, as a restore does, calls it. */
  mark(): Promise<void> {
    return this.storage.write(MARKER, [Buffer.from(`${this.marker}\n`)]);
  }

  private async *decrypt(blob: string, stored: Chunks): AsyncGenerator<Buffer> {
    const hash = createHmac('sha256', this.nameKey);
    let decipher: DecipherGCM | undefined;
    let rest: Buffer = Buffer.alloc(0);
    let held: Buffer = Buffer.alloc(0);
    for await (const chunk of stored) {
      rest = Buffer.concat([rest, chunk]);
      if (!decipher) {
        if (rest.length < HEADER_BYTES) continue;
        if (rest[0] !== FORMAT) throw damaged(blob);
        decipher = createDecipheriv('aes-256-gcm', this.cipherKey, rest.subarray(1, HEADER_BYTES));
        rest = rest.subarray(HEADER_BYTES);
      }
      if (rest.length <= TAG_BYTES) continue;
      if (held.length > 0) yield held;
      held = decipher.update(rest.subarray(0, -TAG_BYTES));
      hash.update(held);
      rest = rest.subarray(-TAG_BYTES);
    }
    if (!decipher || rest.length < TAG_BYTES || hash.digest('hex') !== blob) throw damaged(blob);
    try {
      decipher.setAuthTag(rest).final();
    } catch {
      throw damaged(blob);
    }
    yield held;
  }
}
