import { Readable } from 'node:stream';
import { StreamableFile } from '@nestjs/common';

/** A reply that a browser saves and never shows. */
export function attachment(
  content: string | AsyncIterable<Buffer | string>,
  name: string,
  type: string,
): StreamableFile {
  const plain = name.replace(/[^\w.-]/g, '_');
  const exact = encodeURIComponent(name).replace(
    /['()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16)}`,
  );
  const disposition = `attachment; filename="${plain}"${plain === name ? '' : `; filename*=UTF-8''${exact}`}`;
  return typeof content === 'string'
    ? new StreamableFile(Buffer.from(content), { type: `${type}; charset=utf-8`, disposition })
    : new StreamableFile(Readable.from(content), { type, disposition });
}
