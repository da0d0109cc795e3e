/** Recognises ids that a spreadsheet or a column of floats took for numbers, and so changed. */
import {
  KEEP_IDS_AS_TEXT,
  looksRounded,
  parseNumber,
  type Problem,
  quote,
  type Table,
} from '@holdout/formats';
import type { TaskManifest } from '../model/index.js';

/** Each unknown id costs a pass over the task's. */
const MOST_TRIED = 5;

/** Sentences on cause and fix, after a space, if the `unknown` ids are the task's in such a form. */
export function explainChangedIds(unknown: string[], { ids }: Pick<TaskManifest, 'ids'>): string {
  const numbers = unknown
    .slice(0, MOST_TRIED)
    .map((id) => id.trim())
    .filter((id) => !Number.isNaN(valueOf(id)));
  for (const id of numbers) {
    for (const own of ids ?? []) {
      const change = changeOf(own, id);
      if (change) {
        return ` The ids were ${change}, as by a spreadsheet: ${quote(own)} would become ${quote(id)}. ${KEEP_IDS_AS_TEXT}`;
      }
      if (looksRounded(own) && changeOf(id, own)) {
        return " The test set's own ids look rounded, as by a spreadsheet. Tell the organisers.";
      }
    }
  }
  return '';
}

/** For a table that is joined by position: a column of ids was perhaps not found because they were rounded. */
export function warnOfUnusedIds({ file, firstRow }: Table, task: TaskManifest): Problem[] {
  const cause = explainChangedIds(firstRow?.cells.filter(looksRounded) ?? [], task);
  const message = `This file's ids could not be used, so the score is wrong unless its rows are in the order of the test set.${cause}`;
  return cause ? [{ code: 'rounded-ids', file, message }] : [];
}

/** Warns if most of these ids look rounded. It quotes none, so it suits a gold file too. */
export function warnOfRounding(file: string, ids: string[], whose: string): Problem[] {
  if (2 * ids.filter(looksRounded).length <= ids.length) return [];
  const message = `The ids of ${whose} look rounded, as by a spreadsheet, and would then match no others. ${KEEP_IDS_AS_TEXT}`;
  return [{ code: 'rounded-ids', file, message }];
}

const valueOf = (id: string): number => parseNumber(id, true);

/** What was done to `original` if it became `written`. */
function changeOf(original: string, written: string): string | undefined {
  const [before, after] = [valueOf(original), valueOf(written)];
  if (before === after && Math.abs(before) <= Number.MAX_SAFE_INTEGER) {
    if (/^0\d/.test(original) && !/^0\d/.test(written)) return 'stripped of their leading zeros';
    return /[.e]/i.test(original) || /e/i.test(written) ? 'rewritten as numbers' : undefined;
  }
  const isRounded = looksRounded(written)
    ? Math.abs(before - after) < lastPlace(written, after)
    : isFloatOf(original, written);
  return isRounded ? 'rounded' : undefined;
}

/** Whether `written` is, digit for digit, the nearest float of 64 or 32 bits. */
function isFloatOf(original: string, written: string): boolean {
  const value = valueOf(original);
  if (!Number.isInteger(value)) return false;
  const digits = written.replace(/[.,]0+$/, '');
  return [value, Math.fround(value)].some(
    (float) => Number.isFinite(float) && [String(float), String(BigInt(float))].includes(digits),
  );
}

/** The value of the last digit that can be trusted: the last one shown, and at most the 15th. */
function lastPlace(written: string, value: number): number {
  const [, decimals = '', exponent] = /^\d(?:[.,](\d+))?e\+(\d+)$/i.exec(written) ?? [];
  const shown = exponent ? 10 ** (Number(exponent) - decimals.length) : 0;
  return Math.max(shown, value < 1e15 ? 0 : 10 ** (Math.floor(Math.log10(value)) - 14));
}
