import { z } from 'zod';
import { flag } from './schemas.js';

export const bomQuery = z.object({
  bom: flag
    .optional()
    .describe('Start a CSV file with a byte-order mark, so that Excel reads it as UTF-8.'),
});
export type BomQuery = z.infer<typeof bomQuery>;

/** Only on request, since a program may take the mark for part of the first column's name. */
export const withBom = (text: string, { bom, format }: BomQuery & { format: string }): string =>
  bom === 'true' && format === 'csv' ? `\ufeff${text}` : text;
