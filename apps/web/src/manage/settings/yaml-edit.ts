/**
 * Changes one key of a YAML text, and no other character. The library finds the key's place, but
 * does not print the document: that would move comments, and turn a label written `01` into `1`.
 */
import {
  isMap,
  isScalar,
  parseDocument,
  stringify,
  type Pair,
  type ParsedNode,
  type ToStringOptions,
  type YAMLMap,
} from 'yaml';

export type Path = (string | number)[];
type Entry = Pair<ParsedNode, ParsedNode | null>;

const ON_ONE_LINE: ToStringOptions = {
  lineWidth: 0,
  collectionStyle: 'flow',
};

const splice = (text: string, from: number, to: number, put = ''): string =>
  text.slice(0, from) + put + text.slice(to);

const lineStart = (text: string, at: number): number => text.slice(0, at).lastIndexOf('\n') + 1;
const lineEnd = (text: string, at: number): number => at + text.slice(at).search(/\r?\n|$/);
const newlineOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

const nameOf = ({ key }: Entry): unknown => (isScalar(key) ? key.value : undefined);

/** Where an entry's text ends, before any comment or line break. */
function endOf(text: string, { key, value }: Entry): number {
  if (isMap(value) && !value.flow) return endOf(text, value.items[value.items.length - 1]);
  return text.slice(0, (value ?? key).range[1]).trimEnd().length;
}

/**
 * Sets `key` in the map at `path`, or removes it if `value` is undefined. A new key goes after the
 * last of `neighbours` that the map has, or else at its end.
 */
export function withKey(
  text: string,
  path: Path,
  key: string,
  value: unknown,
  neighbours: string[] = [],
): string {
  const map = parseDocument(text).getIn(path, true) as YAMLMap.Parsed;
  const entry = map.items.find((one) => nameOf(one) === key);
  if (value === undefined) return entry ? without(text, map, entry) : text;
  // In quotes, a text stays one value on one line, whatever it holds.
  const isPlain = typeof value !== 'string' || /^[\p{L}\p{N} .:+-]*$/u.test(value);
  const written = isPlain ? stringify(value, ON_ONE_LINE).trimEnd() : JSON.stringify(value);
  if (entry) {
    const colon = text.indexOf(':', entry.key.range[1]) + 1;
    const gap = /^[ \t]+(?=[^\s#])/.exec(text.slice(colon))?.[0] ?? ' ';
    return splice(text, colon, endOf(text, entry), gap + written);
  }
  const before =
    map.items.findLast((one) => neighbours.includes(nameOf(one) as string)) ?? map.items.at(-1);
  if (!before) return splice(text, map.range[0], map.range[1], `{ ${key}: ${written} }`);
  const end = endOf(text, before);
  if (map.flow) return splice(text, end, end, `, ${key}: ${written}`);
  const start = before.key.range[0];
  const indent = ' '.repeat(text.slice(lineStart(text, start), start).replace('\uFEFF', '').length);
  const at = lineEnd(text, end);
  return splice(text, at, at, `${newlineOf(text)}${indent}${key}: ${written}`);
}

/** The map must have another key. A comment after the entry stays, on a line of its own. */
function without(text: string, map: YAMLMap.Parsed, entry: Entry): string {
  const at = map.items.indexOf(entry);
  const [start, end] = [entry.key.range[0], endOf(text, entry)];
  if (map.flow) {
    return at > 0
      ? splice(text, endOf(text, map.items[at - 1]), end)
      : splice(text, start, map.items[1].key.range[0]);
  }
  const [from, to] = [lineStart(text, start), lineEnd(text, end)];
  const comment = text.slice(end, to).trim();
  const followsDash = text.slice(from, start).trim() !== '';
  if (comment || followsDash) return splice(text, start, to, comment);
  return splice(text, from, to + newlineOf(text).length);
}
