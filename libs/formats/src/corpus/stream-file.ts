import { createReadStream } from 'node:fs';
import { createGunzip } from 'node:zlib';
import { isGzip } from '../bundles/gzip.js';

const CHUNK_BYTES = 64 * 1024;

interface Inflater {
  write(chunk: Buffer): Promise<void>;
  end(): Promise<void>;
}

/**
 * Hands over a file's content, gunzipped if it is gzip, in one pass, so a pipe will do. Where the
 * gzip is damaged, hands over what comes before that and returns a message.
 */
export async function streamFile(
  path: string,
  onContent: (chunk: Buffer) => void,
  onRead: (bytes: number) => void,
): Promise<string | undefined> {
  const chunks: AsyncIterable<Buffer> = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  let gzip: Inflater | null | undefined;
  try {
    for await (const chunk of chunks) {
      if (gzip === undefined) gzip = isGzip(chunk) ? inflater(onContent) : null;
      if (gzip) await gzip.write(chunk);
      else onContent(chunk);
      onRead(chunk.length);
    }
    await gzip?.end();
    return undefined;
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (!code.startsWith('Z_')) throw error;
    const fault = code === 'Z_BUF_ERROR' ? 'is cut short' : 'is damaged';
    return `This gzip file ${fault}, and was read only up to there. Fetch it again.`;
  }
}

/** Uses events, since an iterator drops what it has buffered when the stream fails. */
function inflater(onContent: (chunk: Buffer) => void): Inflater {
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  let fail: (error: Error) => void;
  let written = 0;
  gunzip.on('error', (error) => fail(error));
  gunzip.on('data', (chunk: Buffer) => {
    try {
      onContent(chunk);
    } catch (error) {
      gunzip.destroy(error as Error);
    }
  });
  const step = (start: (done: () => void) => void): Promise<void> =>
    new Promise((resolve, reject) => {
      fail = reject;
      if (gunzip.errored) reject(gunzip.errored);
      else if (gunzip.closed) resolve();
      else start(resolve);
    });
  return {
    async write(chunk) {
      await step((done) => gunzip.write(chunk, done));
      written += chunk.length;
      // zlib silently stops at a zero byte after a gzip member. That is harmless only if all the
      // rest is padding.
      const unread = Math.min(written - gunzip.bytesWritten, chunk.length);
      if (chunk.subarray(chunk.length - unread).some((byte) => byte !== 0)) {
        throw (
          gunzip.errored ?? Object.assign(new Error('Data after gzip'), { code: 'Z_DATA_ERROR' })
        );
      }
    },
    end: () => step((done) => gunzip.end().on('close', done)),
  };
}
