import { columnKey, isJsonObject } from '@holdout/formats';
import { ID_NAMES } from '../rows/ids.js';
import { TEXT_NAMES } from './names.js';

/** What a file of lines may be instead, judged by all of it: any one line can look like anything. */
export type Lookalike = 'header' | 'json' | 'rows-with-ids' | 'rows-without-ids';

const hasName = (keys: string[], names: string[]): boolean =>
  keys.some((key) => names.some((name) => columnKey(name) === columnKey(key)));

export function findLookalike(lines: string[], ids: string[] | null): Lookalike | undefined {
  const cells = lines[0].split(/[\t,;]/, 100);
  if (hasName(cells, ID_NAMES) && hasName(cells, TEXT_NAMES) && !/^\s*[[{]/.test(lines[0])) {
    return 'header';
  }
  const filled = lines.filter((line) => line.trim() !== '');
  if (filled.length > 1 && startWithIds(filled, ids)) return 'rows-with-ids';

  const first = parseQuietly(filled.at(0) ?? '');
  const keys = isJsonObject(first) ? Object.keys(first) : [];
  const isLikeFirst = (line: string): boolean => isJsonObject(parseQuietly(line));
  if (filled.length > 1 && hasName(keys, TEXT_NAMES) && filled.every(isLikeFirst)) {
    return hasName(keys, ID_NAMES) ? 'rows-with-ids' : 'rows-without-ids';
  }
  const mayBeJson = filled.length === 1 || first === undefined;
  return mayBeJson && parseQuietly(lines.join('\n')) ? 'json' : undefined;
}

/** Each line has its own id, or its own number up to their count, and then a delimiter. */
function startWithIds(lines: string[], ids: string[] | null): boolean {
  const known = new Set(ids);
  const seen = new Set<string>();
  return lines.every((line) => {
    const id = /^([^\t,;]+)[\t,;]/.exec(line)?.[1] ?? '';
    const isId = known.has(id) || (/^\d+$/.test(id) && Number(id) <= lines.length);
    return isId && !seen.has(id) && seen.add(id);
  });
}

/** The array or object that the text spells, if it does. */
export function parseQuietly(text: string): object | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text) as object;
  } catch {
    return undefined;
  }
}
