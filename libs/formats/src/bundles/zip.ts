import { isUtf8 } from 'node:buffer';
import { promisify } from 'node:util';
import { constants, crc32, createInflateRaw, inflateRaw } from 'node:zlib';
import type { Entry, ZipFile } from 'yauzl';
import { yauzl } from '../on-demand.js';
import type { Watch } from '../source.js';
import { type ArchiveEntry, isExecutable } from './archive-entry.js';
import type { Budget } from './budget.js';
import { joinPieces, PIECE_BYTES, SMALL_BYTES } from './pieces.js';
import { damaged, decoding, linked, refusal, unsupported } from './refusals.js';

const STORED = 0;
const ZSTD = 93;
const END_RECORD_BYTES = 22;
const UTF8_NAME = 0x800;
const FILE_TYPE = 0o170000;
const SYMBOLIC_LINK = 0o120000;

/** A zip starts with a member, with the end record if it is empty, or with a mark if it is split. */
export const isZip = (bytes: Buffer): boolean =>
  ['504b0304', '504b0506', '504b0708'].includes(bytes.toString('hex', 0, 4));

/** Reads the directory only. A member is inflated each time that it is read. */
export function listZip(file: string, bytes: Buffer, budget: Budget): Promise<ArchiveEntry[]> {
  return decoding(file, async () => {
    // yauzl's own decoding refuses names with `..` or a leading slash, which do no harm here.
    const zip = await yauzl().fromBufferPromise(withoutPadding(bytes), { decodeStrings: false });
    budget.spendMembers(file, zip.entryCount);
    const entries: ArchiveEntry[] = [];
    for await (const entry of zip.eachEntry()) {
      const name = nameOf(entry);
      if (name.endsWith('/')) continue;
      checkReadable(file, name, entry);
      entries.push({
        name,
        cost: entry.uncompressedSize,
        executable: isExecutable(entry.externalFileAttributes >>> 16),
        read: (member, watch) => decoding(member, () => extract(member, zip, bytes, entry, watch)),
      });
    }
    return entries;
  });
}

/**
 * bsdtar and some transfers pad a zip to whole blocks. Other tools ignore what follows the end
 * record, but yauzl refuses it. A tail with further members is no padding, and is left to be refused.
 */
function withoutPadding(bytes: Buffer): Buffer {
  const record = bytes.lastIndexOf('PK\x05\x06');
  if (record < 0 || record + END_RECORD_BYTES > bytes.length) return bytes;
  const commentBytes = bytes.readUInt16LE(record + END_RECORD_BYTES - 2);
  const end = record + END_RECORD_BYTES + commentBytes;
  return bytes.includes('PK\x03\x04', end) ? bytes : bytes.subarray(0, end);
}

/** macOS and Linux write UTF-8 names without setting the flag that says so. */
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF8_NAME : 0);
  return yauzl().getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

function checkReadable(file: string, name: string, entry: Entry): void {
  if (entry.isEncrypted()) {
    throw refusal('encrypted-archive', file, 'This zip has a password. Pack it again without one.');
  }
  if (!entry.canDecodeFileData() && entry.compressionMethod !== ZSTD) {
    throw unsupported(file, `A zip compressed by method ${entry.compressionMethod}, not deflate,`);
  }
  if (name === '[Content_Types].xml') {
    throw refusal(
      'office-document',
      file,
      'This is an Excel or Word document. Save it as CSV or as tab-separated text.',
    );
  }
}

async function extract(
  file: string,
  zip: ZipFile,
  bytes: Buffer,
  entry: Entry,
  watch?: Watch,
): Promise<Buffer> {
  if (((entry.externalFileAttributes >>> 16) & FILE_TYPE) === SYMBOLIC_LINK) throw linked(file);
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
  const packed = bytes.subarray(fileDataStart, fileDataStart + entry.compressedSize);
  const { compressionMethod: method, uncompressedSize: size } = entry;
  const content =
    method === STORED
      ? packed
      : await (method === ZSTD ? unzstd(packed, size) : inflate(file, packed, size, watch));
  // yauzl checks no checksum, and one changed byte can be a changed prediction.
  if (content.length !== entry.uncompressedSize || crc32(content) !== entry.crc32) {
    throw damaged(file, 'its size or checksum is wrong');
  }
  return content;
}

/** Inflates into one chunk, and stops as soon as the output passes the size that was declared. */
async function inflate(file: string, packed: Buffer, size: number, watch?: Watch): Promise<Buffer> {
  if (watch && size > SMALL_BYTES) {
    return joinPieces(createInflateRaw({ chunkSize: PIECE_BYTES }).end(packed), size, watch);
  }
  const room = Math.max(size + 1, constants.Z_MIN_CHUNK);
  try {
    return await promisify(inflateRaw)(packed, { chunkSize: room, maxOutputLength: size + 1 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE') throw error;
    throw damaged(file, `it unpacks to more than the ${size} bytes that it declares`);
  }
}

/** Decodes into room for the declared size alone. Data that is damaged, or needs more, gives no bytes. */
async function unzstd(packed: Buffer, size: number): Promise<Buffer> {
  // Node has zstd only from version 22.
  const { ZSTDDecoder } = await import('zstddec');
  const decoder = new ZSTDDecoder();
  await decoder.init();
  // Given a size of 0, the decoder would trust the one in the data.
  const { buffer, byteOffset, length } = decoder.decode(packed, size + 1);
  return Buffer.from(buffer, byteOffset, length);
}
