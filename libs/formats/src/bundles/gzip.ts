import { createGunzip } from 'node:zlib';
import type { Limits } from '../limits.js';
import type { Source } from '../source.js';
import { Budget } from './budget.js';
import { decoding } from './refusals.js';

/** Output beyond this is first only measured, so that a bomb is refused without being held. */
const TRUSTED_BYTES = 64 * 1024 * 1024;
const CHUNK_BYTES = 256 * 1024;

export const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** The source's content, gunzipped if it is gzip and otherwise as it is. */
export function gunzipped(source: Source, limits: Limits): Source {
  return gunzippedWithin(source, new Budget(limits));
}

/** As `gunzipped`, charging the budget only for the first read. */
export function gunzippedWithin(source: Source, budget: Budget): Source {
  const file = source.name;
  let spent = 0;
  return {
    name: source.name,
    async read() {
      const bytes = await source.read();
      if (!isGzip(bytes)) return bytes;
      const content = await gunzip(file, bytes, (size) => budget.checkBytes(file, size - spent));
      budget.spendBytes(file, content.length - spent);
      spent = content.length;
      return content;
    },
  };
}

/** `checkSize` sees the output grow, and stops it by throwing. */
export function gunzip(
  file: string,
  bytes: Buffer,
  checkSize: (size: number) => void,
): Promise<Buffer> {
  const inflate = (): AsyncIterable<Buffer> => createGunzip({ chunkSize: CHUNK_BYTES }).end(bytes);
  return decoding(file, async () => {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of inflate()) {
      size += chunk.length;
      checkSize(size);
      if (size <= TRUSTED_BYTES) chunks.push(chunk);
    }
    if (size <= TRUSTED_BYTES) return Buffer.concat(chunks);

    const content = Buffer.alloc(size);
    let filled = 0;
    for await (const chunk of inflate()) filled += chunk.copy(content, filled);
    return content;
  });
}
