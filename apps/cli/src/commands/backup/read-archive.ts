import { constants } from 'node:buffer';
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { quote } from '@holdout/formats';
import { MIGRATIONS } from '@holdout/migrations';
import tar from 'tar-stream';
import { z } from 'zod';
import { CliError } from '../../terminal/output.js';
import {
  BLOB_MEMBER,
  damaged,
  finalChecksum,
  FORMAT,
  hashed,
  MANIFEST,
  MANIFEST_CHECKSUM,
  manifestSchema,
  ROWS_MEMBER,
  sha256,
  SUMMARY,
  summarySchema,
  type Manifest,
  type Row,
  type Summary,
} from './format.js';

/** No text that a backup wrote can be longer, and a forged size must not exhaust the memory. */
const MAX_TEXT_BYTES = constants.MAX_STRING_LENGTH;

export interface Visitor {
  manifest(manifest: Manifest): void;
  rows?(table: string, rows: Row[]): Promise<void>;
  /** The visitor must read `stored` to its end. */
  blob(blob: string, stored: AsyncIterable<Buffer>): Promise<void>;
}

export interface Contents {
  manifest: Manifest;
  summary: Summary;
}

interface Member {
  name: string;
  size: number;
  content: AsyncIterable<Buffer>;
}

/** Reads an archive from start to end. What `visitor` was given is sound only once this returns. */
export async function readArchive(file: string, visitor: Visitor): Promise<Contents> {
  const hash = createHash('sha256');
  const members = membersOf(file);
  const next = async (): Promise<Member> => {
    const { done, value } = await members.next();
    if (done) throw damaged('it ends too soon');
    if (value.name === SUMMARY) return value;
    return { ...value, content: hashed(hash, value, value.content) };
  };
  const expected = async (name: string): Promise<Buffer> => {
    const member = await next();
    if (member.name !== name) throw damaged(`${name} is not at its start`);
    return whole(member);
  };

  try {
    const manifest = parseManifest(await expected(MANIFEST), await expected(MANIFEST_CHECKSUM));
    visitor.manifest(manifest);
    let member = await next();
    for (; member.name !== SUMMARY; member = await next()) await visit(member, manifest, visitor);
    const summary = parse(SUMMARY, await whole(member), summarySchema);
    if (summary.sha256 !== finalChecksum(hash, summary)) throw damaged('its checksum is wrong');
    if (!(await members.next()).done) throw damaged('it goes on after its summary');
    return { manifest, summary };
  } finally {
    await members.return();
  }
}

async function visit(member: Member, manifest: Manifest, visitor: Visitor): Promise<void> {
  const blob = BLOB_MEMBER.exec(member.name)?.[1];
  if (blob) return visitor.blob(blob, member.content);
  const named = ROWS_MEMBER.exec(member.name)?.[1];
  const table = manifest.tables.find(({ name }) => name === named);
  if (!table) throw damaged(`${quote(member.name)} does not belong in it`);
  const packed = await whole(member);
  const row = z.array(z.string().nullable()).length(table.columns.length);
  const rows = decoding(member.name, () =>
    gunzipSync(packed, { maxOutputLength: MAX_TEXT_BYTES })
      .toString()
      .trimEnd()
      .split('\n')
      .map((line) => row.parse(JSON.parse(line))),
  );
  await visitor.rows?.(table.name, rows);
}

function parseManifest(bytes: Buffer, checksum: Buffer): Manifest {
  if (checksum.toString() !== `${sha256(bytes)}  ${MANIFEST}\n`) {
    throw damaged(`the checksum of ${MANIFEST} is wrong`);
  }
  const { format } = parse(MANIFEST, bytes, z.object({ format: z.int() }));
  if (format > FORMAT) throw tooNew(`format ${format}`);
  const manifest = parse(MANIFEST, bytes, manifestSchema);
  const known = MIGRATIONS.map((Migration) => new Migration().name as string);
  const unknown = manifest.migrations.find((name) => !known.includes(name));
  if (unknown !== undefined) throw tooNew(`the migration ${quote(unknown)}`);
  return manifest;
}

const tooNew = (what: string): CliError =>
  new CliError(
    'newer-archive',
    `The archive comes from a newer Holdout: it has ${what}. Upgrade Holdout, and try again.`,
  );

const parse = <Value>(name: string, bytes: Buffer, schema: z.ZodType<Value>): Value =>
  decoding(name, () => schema.parse(JSON.parse(bytes.toString())));

function decoding<Value>(name: string, decode: () => Value): Value {
  try {
    return decode();
  } catch {
    throw damaged(`${quote(name)} cannot be read`);
  }
}

function whole({ name, size, content }: Member): Promise<Buffer> {
  if (size > MAX_TEXT_BYTES) throw damaged(`${quote(name)} is too large`);
  return buffer(content);
}

async function* membersOf(file: string): AsyncGenerator<Member, void> {
  const input = createReadStream(file);
  const extract = tar.extract();
  // The error reaches the reader through the loops below.
  extract.on('error', () => undefined);
  input.on('error', (error) => extract.destroy(error)).pipe(extract);
  try {
    for await (const entry of reading(extract)) {
      const { name, size = 0, type } = entry.header;
      if (type !== 'file') throw damaged(`${quote(name)} does not belong in it`);
      entry.on('error', () => undefined);
      yield { name, size, content: reading(entry as AsyncIterable<Buffer>) };
    }
  } finally {
    input.destroy();
  }
}

/** Passes the items on, and tells errors of a damaged tar from errors of the disk. */
async function* reading<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  try {
    yield* items;
  } catch (error) {
    if (error instanceof Error && 'syscall' in error) throw error;
    throw damaged('it is cut short, or is not a sound tar file');
  }
}
