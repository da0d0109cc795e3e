import { counted, InputError, type Limits, type Problem, type Source } from '@holdout/formats';
import { type DocumentSize, documentSize, splitWords } from '@holdout/metrics';
import type { GoldFiles } from '../../definition/definition.js';
import { load, type LoadedFile, plainLines } from '../plain-files/plain-lines.js';
import { type GoldColumns, openGold } from '../rows/gold-columns.js';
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

export const TABLE_NAME = /\.(csv|tsv)(\.gz)?$/i;

/** A gold file's documents, unless it is a table. */
export function documentLines(
  gold: GoldFiles,
  file: LoadedFile,
  limits: Limits,
): string[] | undefined {
  const isTable = TABLE_NAME.test(file.name) || Object.keys(gold.columns).length > 0;
  return isTable ? undefined : plainLines(file, limits);
}

export const openDocuments = (
  gold: GoldFiles,
  file: Source,
  limits: Limits,
): Promise<GoldColumns> =>
  openGold({ ...gold, columns: { label: 'text', ...gold.columns } }, file, limits, () => true);

/** Plain text with one document a line, or a table with a `text` column. */
export async function readDocuments(
  gold: GoldFiles,
  source: Source,
  limits: Limits,
): Promise<ImportedGold<Documents>> {
  const file = await load(source);
  const lines = documentLines(gold, file, limits);
  if (lines) return { ...measure(file.name, lines), ids: null };

  const texts: string[] = [];
  const { gold: rows, ...imported } = readRowGold(
    await openDocuments(gold, file, limits),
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
  return { ...imported, ...measured, warnings: [...imported.warnings, ...measured.warnings] };
}

function measure(
  file: string,
  texts: string[],
): { size: number; gold: Documents; inputs: DocumentInputs; warnings: Problem[] } {
  const words = texts.map((text) => splitWords(text).length);
  if (words.every((count) => count === 0)) {
    const message = 'This file has no text. Write one document a line.';
    throw new InputError({ code: 'empty-file', file, message });
  }
  const sizes = texts.map(documentSize);
  const warnings: Problem[] = [];
  const empty = words.filter((count) => count === 0).length;
  if (empty > 0) {
    const message = `There is no text in ${counted(empty, 'document')}. Each still needs a log-probability and counts as a word. Remove any that are not meant, such as empty lines at the end.`;
    warnings.push({ code: 'empty-documents', file, message });
  }
  const padded = words.filter((count, at) => count > 0 && count < sizes[at].words).length;
  if (padded > 0) {
    const message = `Whitespace starts or ends ${counted(padded, 'document')}. As in lm-evaluation-harness, each such end counts as a word, and as bytes. Trim them if that is not meant.`;
    warnings.push({ code: 'padded-documents', file, message });
  }
  return { size: texts.length, gold: { sizes }, inputs: { words }, warnings };
}
