import { createHash } from 'node:crypto';

/** A hash of the parts, joined with nothing between them. */
export function fingerprintOf(parts: Iterable<string | NodeJS.ArrayBufferView>): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('hex');
}
