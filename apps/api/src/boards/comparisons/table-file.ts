import { TABLE_FORMATS, type TableFormat } from '@holdout/formats';
import type { StreamableFile } from '@nestjs/common';
import { attachment } from '../../platform/http/attachment.js';
import { withBom, type BomQuery } from '../../platform/http/byte-order-mark.js';
import { EXPORTS } from '../leaderboard/export-board.js';

export const TABLE_TYPES = TABLE_FORMATS.map((format) => EXPORTS[format].type);

export function tableFile(
  text: string,
  name: string,
  query: BomQuery & { format: TableFormat },
): StreamableFile {
  const { type, extension } = EXPORTS[query.format];
  return attachment(withBom(text, query), `${name}.${extension}`, type);
}
