// Packages that only some files need. Loading them all would take as long as reading a million rows.
import { createRequire } from 'node:module';
import type * as CsvParse from 'csv-parse/sync';
import type Iconv from 'iconv-lite';
import type Yauzl from 'yauzl';

const load = createRequire(import.meta.url);

export const csvParse = (): typeof CsvParse => load('csv-parse/sync') as typeof CsvParse;

export const iconv = (): typeof Iconv => load('iconv-lite') as typeof Iconv;

export const yauzl = (): typeof Yauzl => load('yauzl') as typeof Yauzl;
