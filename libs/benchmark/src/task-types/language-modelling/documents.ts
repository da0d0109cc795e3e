import { counted, InputError, type Problem } from '@holdout/formats';
import { type DocumentSize, documentSize, splitWords } from '@holdout/metrics';
import { type GoldRequest, type ImportedGold, withGold } from '../../model/index.js';
import { load, plainLines } from '../../readers/files.js';
import { type GoldColumns, openGold } from '../../readers/tables/gold-columns.js';
import { readRowGold } from '../../readers/tables/read-gold.js';

export interface Documents {
  /** Each document's size, in the order of the manifest's ids. */
  sizes: DocumentSize[];
}

/** The manifest's `inputs`. They are public, since a model must see the text to give its probability. */
export interface DocumentInputs {
  /** Each document's number of words, without the empty ones that the metrics count. */
  words: number[];
  /** For each row of the gold file, its place among the ids, where that differs. */
  places?: number[];
}

export const TABLE_NAME = /\.(csv|tsv)(\.gz)?$/i;

/** Opens a gold file as plain lines, or else as a table. */
export async function openDocuments(request: GoldRequest): Promise<string[] | GoldColumns> {
  const source = await load(request.source);
  const { columns } = request.task.gold;
  const isTable = TABLE_NAME.test(source.name) || Object.keys(columns).length > 0;
  const lines = isTable ? undefined : plainLines(source, request.limits);
  const settings = { columns: { label: 'text', ...columns } };
  return lines ?? openGold(withGold({ ...request, source }, settings), () => true);
}

/** Plain text with one document a line, or a table with a `text` column. */
export async function readDocuments(request: GoldRequest): Promise<ImportedGold<Documents>> {
  const { source, limits } = request;
  const opened = await openDocuments(request);
  if (Array.isArray(opened)) return { ...measure(source.name, opened), ids: null };
  const { gold, ...imported } = readRowGold(opened, { read: (cell) => cell }, limits);
  const { values, fileRows } = gold;
  const measured = measure(source.name, values);
  if (fileRows)
    measured.inputs.places = [...fileRows.keys()].sort((a, b) => fileRows[a] - fileRows[b]);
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
