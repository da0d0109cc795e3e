import { InputError, type Limits, type Source } from '@holdout/formats';
import { type DocumentSize, documentSize, splitWords } from '@holdout/metrics';
import type { GoldFiles } from '../../definition/definition.js';
import { load, plainLines } from '../plain-files/plain-lines.js';
import { openGold } from '../rows/gold-columns.js';
import { readRowGold } from '../rows/read-gold.js';
import type { ImportedGold } from '../task-type.js';

export interface Documents {
  /** In the order of the manifest's ids. */
  sizes: DocumentSize[];
}

/** Nothing here is secret: a model must see the text to give its probability. */
export interface DocumentInputs {
  /** Each document's words, without the empty ones that the metrics count. */
  words: number[];
  /** For each row of the gold file, its place among the ids, where that differs. */
  places?: number[];
}

const TABLE_NAME = /\.(csv|tsv)(\.gz)?$/i;

/** Plain text with one document a line, or a table with a `text` column. */
export async function readDocuments(
  gold: GoldFiles,
  source: Source,
  limits: Limits,
): Promise<ImportedGold<Documents>> {
  const file = await load(source);
  const isTable = TABLE_NAME.test(file.name) || Object.keys(gold.columns).length > 0;
  const lines = isTable ? undefined : plainLines(file, limits);
  if (lines) return { ...measure(file.name, lines), ids: null, warnings: [] };

  const columns = { label: 'text', ...gold.columns };
  const texts: string[] = [];
  const { gold: rows, ...imported } = readRowGold(
    await openGold({ ...gold, columns }, file, limits, () => true),
    // Any text is a document, so there is never a fault to explain.
    { read: (cell) => texts.push(cell) - 1, explain: () => ({ code: '', message: '' }) },
    () => false,
    limits,
  );
  const fileRows = rows.values.map((row) => row ?? 0);
  const measured = measure(
    file.name,
    fileRows.map((row) => texts[row]),
  );
  if (rows.fileRows) {
    measured.inputs.places = [...fileRows.keys()].sort((a, b) => fileRows[a] - fileRows[b]);
  }
  return { ...imported, ...measured };
}

function measure(
  file: string,
  texts: string[],
): { size: number; gold: Documents; inputs: DocumentInputs } {
  const words = texts.map((text) => splitWords(text).length);
  if (words.every((count) => count === 0)) {
    const message = 'This file has no text. Write one document a line.';
    throw new InputError({ code: 'empty-file', file, message });
  }
  return { size: texts.length, gold: { sizes: texts.map(documentSize) }, inputs: { words } };
}
