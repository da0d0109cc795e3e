import type { Limits } from '../limits.js';
import type { Source } from '../source.js';
import type { ArchiveEntry } from './archive-entry.js';
import { Budget } from './budget.js';
import type { Bundle } from './bundle.js';
import { gunzip, gunzippedPieces, gunzippedWithin, isGzip } from './gzip.js';
import { isInspectArchive } from './inspect-archive.js';
import { cleanName, hasArchiveExtension, isClutter } from './names.js';
import { PIECE_BYTES, type Pieces, startOf } from './pieces.js';
import { damaged, decoding, refusal, repeated, unsupported } from './refusals.js';
import { isTar, listTar } from './tar.js';
import { isZip, listZip } from './zip.js';

const MAX_NESTING = 3;
const MAX_NAME_LENGTH = 1024;

const UNSUPPORTED_FORMATS: [name: string, hex: RegExp][] = [
  ['RAR', /^526172211a07/],
  ['7z', /^377abcaf271c/],
  ['xz', /^fd377a585a00/],
  ['bzip2', /^425a683[1-9]314159265359/],
  ['Zstandard', /^28b52ffd/],
];

/** Opens the files of one submission. The limits hold for all of them together. */
export async function openUploads(sources: Source[], limits: Limits): Promise<Bundle[]> {
  const budget = new Budget(limits);
  const bundles: Bundle[] = [];
  for (const source of sources) bundles.push(await openFile(source, budget));
  return bundles;
}

/**
 * The content says whether the file is an archive, whatever its name. An Inspect log stays one file.
 * `large` offers a large file in two more ways: see `lookAtStart`.
 */
export async function openFile(
  source: Source,
  budget: Budget,
  large?: { pieces: Pieces; plain: Source },
): Promise<Bundle> {
  const name = cleanName(source.name) || 'upload';
  checkNameLength(name, name);
  const found =
    (large && (await lookAtStart(name, large.pieces, large.plain, budget))) ??
    (await look(source, name, budget, isInspectArchive));
  if (Array.isArray(found)) return { name, members: await openEntries(found, name, '', 1, budget) };
  return { name, members: [{ ...found, name }] };
}

/** An archive's entries, or the plain file. */
type Found = ArchiveEntry[] | Source;

async function look(
  source: Source,
  name: string,
  budget: Budget,
  staysWhole?: (name: string, content: Buffer) => boolean,
): Promise<Found> {
  const inMemory = (bytes: Buffer): Source => ({ name, read: () => Promise.resolve(bytes) });
  const bytes = await source.read();
  const packed = inMemory(bytes);
  const large =
    isGzip(bytes) &&
    (await lookAtStart(name, gunzippedPieces(bytes), gunzippedWithin(packed, budget), budget));
  if (large) return large;
  const content = await readWhole(packed, name, budget);
  const entries = staysWhole?.(name, content) ? null : await listArchive(name, content, budget);
  return entries ?? inMemory(content);
}

/**
 * Opens a large tar or plain file without holding it, since it may prove far too large for its task.
 * `plain` reads the whole, and charges it to the budget. Any other content gives nothing.
 */
async function lookAtStart(
  name: string,
  pieces: Pieces,
  plain: Source,
  budget: Budget,
): Promise<Found | undefined> {
  const start = await decoding(name, () => startOf(pieces, PIECE_BYTES));
  if (start.length < PIECE_BYTES || isZip(start) || isGzip(start)) return undefined;
  if (isTar(start)) return listTar(name, pieces, budget);
  if (hasArchiveExtension(name) || unsupportedFormatOf(start)) return undefined;
  // Tasks may share the file.
  let content: Buffer | undefined;
  return { name, read: async (watch) => (content ??= await plain.read(watch)) };
}

/**
 * Returns the file itself or, if it is an archive, its members. The name decides which, since
 * checking the content would mean reading every file.
 */
export async function openMember(source: Source, depth: number, budget: Budget): Promise<Source[]> {
  const { name } = source;
  if (!hasArchiveExtension(name)) return [gunzippedWithin(source, budget)];
  if (depth >= MAX_NESTING) {
    throw refusal(
      'archive-nesting-limit',
      name,
      `Archives are nested more than the limit of ${MAX_NESTING} deep. Unpack the inner ones.`,
    );
  }
  const found = await look(source, name, budget);
  return openEntries(Array.isArray(found) ? found : [], name, `${name}/`, depth + 1, budget);
}

/** Reads a file and charges it to the budget, unless it is a zip, whose members are charged singly. */
export async function readWhole(source: Source, file: string, budget: Budget): Promise<Buffer> {
  const bytes = await source.read();
  if (isZip(bytes)) return bytes;
  const checkSize = (size: number): void => budget.checkBytes(file, size);
  const content = isGzip(bytes) ? await gunzip(file, bytes, checkSize) : bytes;
  budget.spendBytes(file, content.length);
  return content;
}

/** Lists an archive's entries, or returns null for a plain file. */
export async function listArchive(
  file: string,
  bytes: Buffer,
  budget: Budget,
): Promise<ArchiveEntry[] | null> {
  if (isZip(bytes)) return listZip(file, bytes, budget);
  if (isTar(bytes)) return listTar(file, bytes, budget);
  const format = unsupportedFormatOf(bytes);
  if (format) throw unsupported(file, `The ${format} format`);
  if (!hasArchiveExtension(file)) return null;
  throw damaged(file, bytes.length === 0 ? 'it is empty' : 'it is named as an archive but is none');
}

function unsupportedFormatOf(bytes: Buffer): string | undefined {
  const start = bytes.toString('hex', 0, 10);
  return UNSUPPORTED_FORMATS.find(([, mark]) => mark.test(start))?.[0];
}

async function openEntries(
  entries: ArchiveEntry[],
  archive: string,
  prefix: string,
  depth: number,
  budget: Budget,
): Promise<Source[]> {
  const sources = new Map<string, Source>();
  for (const entry of entries) {
    const name = prefix + cleanName(entry.name);
    if (name === prefix || isClutter(name)) continue;
    checkNameLength(archive, name);
    if (sources.has(name)) throw repeated(archive, name);
    if (!budget.namesOnly || hasArchiveExtension(name)) budget.spendBytes(archive, entry.cost);
    sources.set(name, { name, read: (watch) => entry.read(name, watch) });
  }

  const members: Source[] = [];
  for (const source of sources.values()) members.push(...(await openMember(source, depth, budget)));
  return members;
}

export function checkNameLength(file: string, name: string): void {
  if (name.length <= MAX_NAME_LENGTH) return;
  throw refusal(
    'name-length-limit',
    file.slice(0, 100),
    `A file's name is longer than the limit of ${MAX_NAME_LENGTH} characters. Shorten it.`,
  );
}
