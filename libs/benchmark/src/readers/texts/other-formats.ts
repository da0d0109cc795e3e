import { isJsonObject } from '@holdout/formats';
import { namesModelOutput } from '../column-names.js';
import { isNamed, nestedValue } from '../columns.js';
import { ID_NAMES } from '../ids.js';
import { TEXT_NAMES } from './names.js';

/** What a supposed file of lines may really be. The whole file decides, since one line proves nothing. */
export type OtherFormat = 'header' | 'json' | 'rows-with-ids' | 'rows-without-ids';

const hasName = (keys: string[], names: string[]): boolean =>
  keys.some((key) => isNamed(key, names));

const namesText = (keys: string[]): boolean =>
  hasName(keys, TEXT_NAMES) || keys.some((key) => /^\S+$/.test(key) && namesModelOutput(key));

export function detectOtherFormat(lines: string[], ids: string[] | null): OtherFormat | undefined {
  const cells = lines[0].split(/[\t,;]/, 100);
  if (hasName(cells, ID_NAMES) && namesText(cells) && !/^\s*[[{]/.test(lines[0])) {
    return 'header';
  }
  const filled = lines.filter((line) => line.trim() !== '');
  if (filled.length > 1 && startWithIds(filled, ids)) return 'rows-with-ids';

  const first = nestedValue(filled.at(0) ?? '');
  const keys = isJsonObject(first) ? Object.keys(first) : [];
  const isLikeFirst = (line: string): boolean => isJsonObject(nestedValue(line));
  if (filled.length > 1 && namesText(keys) && filled.every(isLikeFirst)) {
    return hasName(keys, ID_NAMES) ? 'rows-with-ids' : 'rows-without-ids';
  }
  const mayBeJson = filled.length === 1 || first === undefined;
  return mayBeJson && nestedValue(lines.join('\n')) ? 'json' : undefined;
}

/** Whether each line starts with a distinct id or line number, followed by a delimiter. */
function startWithIds(lines: string[], ids: string[] | null): boolean {
  const known = new Set(ids);
  const seen = new Set<string>();
  return lines.every((line) => {
    const id = /^([^\t,;]+)[\t,;]/.exec(line)?.[1] ?? '';
    const isId = known.has(id) || (/^\d+$/.test(id) && Number(id) <= lines.length);
    return isId && !seen.has(id) && seen.add(id);
  });
}
