import { createHash } from 'node:crypto';
import { unlink, type FileHandle } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { S3 } from '@aws-sdk/client-s3';
import type { S3Settings } from '../config/config.js';
import {
  BlobStorage,
  isBlobName,
  missing,
  pathOf,
  type Chunks,
  type StoredBlob,
} from './blob-storage.js';
import { append, checkFolder, diskFailed, withNewFile } from './files.js';
import { isMissing, isThrottled, PATIENCE, s3Failure, withPatience } from './s3-calls.js';

const PROBE = 'probe';
const SEND_STEP = 256 * 1024;
/** A blob of this age is as good as new to the collector, which goes by the same clocks. */
const JUST_NOW_MS = 5000;
const ignore = (): void => {};

/** Each blob is one object, sent in one request, so that no upload is ever left unfinished. */
export class S3Storage extends BlobStorage {
  readonly place: string;
  private readonly s3: S3;

  /** A blob's name is known only at its end, so it waits in the folder `spool` until then. */
  constructor(
    private readonly settings: S3Settings,
    private readonly spool: string,
    private readonly spareBytes = 0,
  ) {
    super();
    const { bucket, prefix, endpoint, region, credentials } = settings;
    this.place = `s3://${bucket}/${prefix}`;
    // The SDK would otherwise write plain text among the JSON lines of the log.
    process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
    // Slow downloads must not take all connections.
    const agent = { maxSockets: Infinity };
    this.s3 = new S3({
      endpoint,
      region,
      credentials: credentials && { ...credentials },
      forcePathStyle: endpoint !== undefined,
      // The SDK does not repeat a streamed request, so the attempts are ours.
      maxAttempts: 1,
      // Not every server knows the newer checksums. All know Content-MD5.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
      requestHandler: { httpAgent: agent, httpsAgent: agent },
      logger: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    });
  }

  async *read(name: string): AsyncGenerator<Buffer> {
    const object = this.object(pathOf(name));
    const found = await withPatience((options) =>
      this.s3.getObject(object, options).catch(unlessAbsent),
    );
    if (!found) throw missing(name);
    const body = found.Body as Readable;
    const chunks: AsyncIterator<Buffer> = body[Symbol.asyncIterator]();
    try {
      for (;;) {
        // Only the store's silence counts, not the time that our reader takes.
        const timer = setTimeout(() => body.destroy(new Error('Silence')), PATIENCE.ms);
        const next = await chunks.next().finally(() => clearTimeout(timer));
        if (next.done) return;
        yield next.value;
      }
    } catch (error) {
      throw s3Failure(error);
    } finally {
      body.destroy();
    }
  }

  write(name: string | (() => string), content: Chunks): Promise<void> {
    return withNewFile(this.spool, async (file, path) => {
      // Once unlinked, the file disappears with the process, however that ends.
      await unlink(path).catch(diskFailed);
      const md5 = createHash('md5');
      let bytes = 0;
      for await (const chunk of content) {
        md5.update(chunk);
        bytes += chunk.length;
        await append(file, [chunk]);
      }
      const finalName = typeof name === 'string' ? name : name();
      const object = {
        ...this.object(pathOf(finalName)),
        ContentLength: bytes,
        ContentMD5: md5.digest('base64'),
      };
      await withPatience(async (options, progress) => {
        const Body = Readable.from(piecesOf(file, progress), { objectMode: false });
        await this.s3
          .putObject({ ...object, Body: Body.on('error', ignore) }, options)
          .finally(() => Body.destroy())
          .catch(async (error: unknown) => {
            if (!(isThrottled(error) && (await this.wasJustWritten(finalName, bytes)))) throw error;
          });
      });
    });
  }

  async stat(name: string): Promise<StoredBlob | undefined> {
    const object = this.object(pathOf(name));
    const found = await withPatience((options) =>
      this.s3.headObject(object, options).catch(unlessAbsent),
    );
    return found && described(name, found.ContentLength, found.LastModified);
  }

  async *list(): AsyncGenerator<StoredBlob> {
    const { bucket: Bucket, prefix: Prefix } = this.settings;
    let ContinuationToken: string | undefined;
    do {
      const query = { Bucket, Prefix, ContinuationToken };
      const page = await withPatience((options) => this.s3.listObjectsV2(query, options));
      for (const { Key = '', Size, LastModified } of page.Contents ?? []) {
        const name = Key.slice(-64);
        // Another site may have a longer prefix.
        if (isBlobName(name) && Key === Prefix + pathOf(name)) {
          yield described(name, Size, LastModified);
        }
      }
      ContinuationToken = page.NextContinuationToken;
    } while (ContinuationToken);
  }

  async delete(name: string): Promise<void> {
    const object = this.object(pathOf(name));
    // Once only: an attempt that we gave up on could take effect after the blob's lock is gone.
    await withPatience((options) => this.s3.deleteObject(object, options), {
      ...PATIENCE,
      attempts: 1,
    });
  }

  deleteUnfinished(): Promise<void> {
    return Promise.resolve();
  }

  async check(ms = 3000): Promise<void> {
    const { Bucket, Key } = this.object(PROBE);
    await checkFolder(this.spool, this.spareBytes);
    await withPatience(
      async (options) => {
        // Listed first, because some servers create a missing bucket at the first write.
        await this.s3.listObjectsV2({ Bucket, Prefix: Key, MaxKeys: 1 }, options);
        await this.s3
          .putObject({ Bucket, Key, Body: 'Holdout can write here.\n' }, options)
          .catch((error: unknown) => {
            // All processes write this one key, and some stores limit how often.
            if (!isThrottled(error)) throw error;
          });
      },
      { ms, attempts: 1 },
    );
  }

  /** Blobs of one name have one content, so another writer's copy will do, unless it is old. */
  private async wasJustWritten(name: string, bytes: number): Promise<boolean> {
    const found = isBlobName(name) ? await this.stat(name).catch(() => undefined) : undefined;
    return found?.bytes === bytes && Date.now() - found.modifiedAt.getTime() < JUST_NOW_MS;
  }

  private object(path: string): { Bucket: string; Key: string } {
    return { Bucket: this.settings.bucket, Key: this.settings.prefix + path };
  }
}

function unlessAbsent(error: unknown): undefined {
  if (!isMissing(error)) throw error;
}

function described(name: string, bytes = 0, modifiedAt = new Date()): StoredBlob {
  return { name, bytes, modifiedAt };
}

async function* piecesOf(file: FileHandle, progress: () => void): AsyncGenerator<Buffer> {
  for (let position = 0; ;) {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(SEND_STEP), 0, SEND_STEP, position);
    if (bytesRead === 0) return;
    position += bytesRead;
    progress();
    yield buffer.subarray(0, bytesRead);
  }
}
