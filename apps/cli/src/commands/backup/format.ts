// docs/operators/backup.md describes this format. Every later release must go on reading it.
import { createHash, type Hash } from 'node:crypto';
import { z } from 'zod';
import { CliError } from '../../terminal/output.js';

export const FORMAT = 1;

export const MANIFEST = 'manifest.json';
/** The manifest is acted on before the end is read, so it has a checksum of its own. */
export const MANIFEST_CHECKSUM = 'manifest.sha256';
export const SUMMARY = 'summary.json';
export const ROWS_MEMBER = /^tables\/([^/]+)\/\d+\.jsonl\.gz$/;
export const BLOB_MEMBER = /^blobs\/([\da-f]{64})$/;

/** Each value as PostgreSQL writes it as text. */
export type Row = (string | null)[];

export const manifestSchema = z.object({
  format: z.literal(FORMAT),
  holdout: z.string().regex(/^[\w.+-]+$/),
  createdAt: z.iso.datetime(),
  migrations: z.array(z.string()).min(1),
  wrappedKey: z.hex().length(152),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()) })),
  sequences: z.array(
    z.object({ name: z.string(), value: z.string().regex(/^-?\d+$/), isCalled: z.boolean() }),
  ),
});
export type Manifest = z.infer<typeof manifestSchema>;

export const summarySchema = z.object({
  rows: z.int(),
  blobs: z.int(),
  /** Blobs that the site had lost when the backup was made. */
  lostBlobs: z.array(z.hex().length(64)),
  sha256: z.hex(),
});
export type Summary = z.infer<typeof summarySchema>;

export const sha256 = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

/** Passes a member's bytes on, and adds its name, size and bytes to the archive's checksum. */
export async function* hashed(
  hash: Hash,
  { name, size }: { name: string; size?: number },
  content: AsyncIterable<Buffer> | Iterable<Buffer>,
): AsyncGenerator<Buffer> {
  hash.update(`${name}\n${size}\n`);
  for await (const chunk of content) {
    hash.update(chunk);
    yield chunk;
  }
}

/** Adds the summary's fields to the checksum, and returns the digest. */
export const finalChecksum = (
  hash: Hash,
  { rows, blobs, lostBlobs }: Omit<Summary, 'sha256'>,
): string => hash.update([rows, blobs, ...lostBlobs].join('\n')).digest('hex');

export const damaged = (reason: string): CliError =>
  new CliError(
    'damaged-archive',
    `The archive is damaged, or is no backup of Holdout: ${reason}. ` +
      'Nothing was changed. Copy it again, or use another backup.',
  );
