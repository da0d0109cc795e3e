import type { MultipartFile, MultipartValue } from '@fastify/multipart';
import { BlobStore, FileBatch, holdBlobs, type Config, type StoredFile } from '@holdout/backend';
import { printable, quote } from '@holdout/formats';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { EntityManager } from 'typeorm';
import { CONFIG } from './injection.js';
import { ApiError } from './api-error.js';

const MIB = 1024 * 1024;
const MAX_FIELDS = 64;
const LONGEST_FILE_NAME = 4096;
const IF_TOO_LARGE = 'Compress it, and leave out checkpoints and logs.';

export interface Upload {
  fields: Record<string, string>;
  files: StoredFile[];
}

const malformed = (detail: string): ApiError => new ApiError(400, 'invalid-request', detail);

/** Streams multipart bodies into the blob store, without looking inside any file. */
@Injectable()
export class Uploads {
  constructor(
    private readonly blobs: BlobStore,
    @Inject(CONFIG) private readonly config: Config,
  ) {}

  async receive(
    request: FastifyRequest,
    { needsFile = true, ifTooLarge = IF_TOO_LARGE } = {},
  ): Promise<Upload> {
    const { uploadBytes, fieldBytes, archiveMembers } = this.config.limits;
    if (!request.isMultipart()) {
      const detail = 'Send multipart/form-data, as `curl -F name=… -F file=@…` does.';
      throw new ApiError(415, 'not-multipart', detail);
    }
    // The length includes the fields and the framing, which the limit does not.
    if (Number(request.headers['content-length']) > uploadBytes + 2 * MIB)
      throw this.tooLarge(ifTooLarge);

    const limits = {
      fileSize: uploadBytes + 1,
      fieldSize: fieldBytes,
      fields: MAX_FIELDS,
      files: archiveMembers,
      parts: MAX_FIELDS + archiveMembers,
    };
    const parts = callersFault(() => request.parts({ limits, preservePath: true }));
    const fields: Upload['fields'] = {};
    const withinLimit = this.sizeLimit(ifTooLarge);
    const files = await FileBatch.store(this.blobs, async (batch) => {
      for await (const part of parts) {
        if (part.type === 'field') this.takeField(part, fields);
        else await batch.add(nameOf(part), withinLimit(callersFault<Buffer>(() => part.file)));
      }
    });
    if (needsFile && files.length === 0) {
      throw malformed('file: is required. With curl, write -F file=@PATH, with the @.');
    }
    return { fields, files };
  }

  /** Call it first in the transaction that records an upload. */
  async hold(manager: EntityManager, files: StoredFile[]): Promise<void> {
    if (
      await holdBlobs(
        manager,
        this.blobs,
        files.map(({ blob }) => blob),
      )
    )
      return;
    throw new ApiError(
      503,
      'upload-purged',
      'Unused files were being deleted just now, and this one with them. Send it again.',
    );
  }

  private takeField(part: MultipartValue, fields: Upload['fields']): void {
    const field = quote(part.fieldname);
    if (part.valueTruncated) {
      const limit = this.config.limits.fieldBytes / MIB;
      throw new ApiError(413, 'field-too-large', `${field} is over the limit of ${limit} MiB.`);
    }
    if (typeof part.value !== 'string' || part.value.includes('\0')) {
      throw malformed(`The field ${field} must be plain text in UTF-8.`);
    }
    if (Object.hasOwn(fields, part.fieldname)) throw malformed(`Send ${field} only once.`);
    fields[part.fieldname] = part.value;
  }

  /** The files that pass through the returned function share one upload's limit. */
  private sizeLimit(fix: string): (content: AsyncIterable<Buffer>) => AsyncIterable<Buffer> {
    let left = this.config.limits.uploadBytes;
    const tooLarge = (): ApiError => this.tooLarge(fix);
    return async function* (content) {
      for await (const chunk of content) {
        left -= chunk.length;
        if (left < 0) throw tooLarge();
        yield chunk;
      }
    };
  }

  private tooLarge(fix: string): ApiError {
    const detail = `The upload is over the limit of ${this.config.limits.uploadBytes / MIB} MiB. ${fix}`;
    return new ApiError(413, 'upload-too-large', detail);
  }
}

function nameOf({ fieldname, filename }: MultipartFile): string {
  if (fieldname !== 'file') {
    throw malformed(`${quote(fieldname)} came as a file. Files go in parts named "file".`);
  }
  return printable((filename ?? '').slice(0, LONGEST_FILE_NAME)) || 'file';
}

/** Blames the caller for a body that cannot be read, but not for our failure to store it. */
async function* callersFault<Item>(read: () => AsyncIterable<Item>): AsyncIterable<Item> {
  try {
    yield* read();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code && /^FST_(FILES|FIELDS|PARTS)_LIMIT$/.test(code)) {
      const detail = 'The upload has too many parts. Send its files as one archive.';
      throw new ApiError(413, 'too-many-parts', detail);
    }
    throw malformed(`The upload is cut short or malformed (${message}). Send it again.`);
  }
}
