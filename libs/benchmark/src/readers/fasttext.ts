/** fastText marks each label with `__label__`, in its predictions and in its labelled data. */
import { isBinaryTable, type Limits, readLines, type Source } from '@holdout/formats';
import { load, loaded } from './files.js';

export const FASTTEXT_PREFIX = '__label__';

/** What `predict` and `predict-prob` write for one label. */
const COMMAND = /^__label__(\S+)(?: +\d[\d.e+-]*)?$/;
/** What Python's `predict` returns for one label, in a list or a tuple, perhaps with its probability. */
const PYTHON = /^[[(]{1,2}(['"])__label__([^\s'"]+)\1,?[\])](?:, array\(\[[\d.e+-]+\][^)]*\)\))?$/;
const LABELLED_LINE = /^\s*((?:__label__\S+\s*)*)(.*)$/s;

/** The label in a cell that has one in fastText's form. Any other cell is returned as it is. */
export function withoutFastText(cell: string): string {
  if (!cell.includes(FASTTEXT_PREFIX)) return cell;
  const text = cell.trim();
  return COMMAND.exec(text)?.[1] ?? PYTHON.exec(text)?.[2] ?? cell;
}

/**
 * Turns lines of `__label__x some text` into JSON Lines with `label` and `text`, and returns any other
 * file as it is. It is not for predictions: a file with the texts is a copy of the gold.
 */
export async function fromFastText(source: Source, limits: Limits): Promise<Source> {
  const file = await load(source);
  const { name, bytes } = file;
  // Dropping the zeros finds the prefix in UTF-16 too.
  const start = bytes.toString('latin1', 0, 64).replaceAll('\0', '');
  if (isBinaryTable(bytes) || !/^\W*__label__/.test(start)) return file;
  const lines = readLines(bytes, name, limits);
  if (!lines.some((line) => /^\s*__label__\S+\s+\S/.test(line))) return file;
  const rows = lines.map((line) => {
    const [, label, text] = LABELLED_LINE.exec(line) ?? [];
    return line.trim() === '' ? '' : JSON.stringify({ label: label.trim(), text });
  });
  return loaded(name, Buffer.from(rows.join('\n')));
}
