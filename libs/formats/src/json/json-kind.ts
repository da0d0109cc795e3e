import { decodeText, withoutFence } from '../text/decode-text.js';

export type JsonKind = 'json' | 'json-lines' | 'text';

/** Python's dict syntax counts as JSON here, so that such a file gets the message about `json.dump`. */
const OBJECT_START = /^\s*\{\s*(?:["“}]|(?:'[^'\n]*'|-?\d+)\s*:|$)/;
const ARRAY_START =
  /^\s*\[\s*(?:[[\]{"]|(?:-?\d[\d.eE+-]*|true|false|null|True|False|None|NaN|'[^'\n]*')\s*[,\]]|(?:np\.\w+|tensor|array)\(|$)/;

/** Leading comments are skipped, so that such a file gets the message that JSON has no comments. */
const LEADING_COMMENTS = /^(?:\s*(?:\/\/|\/\*|#)[^\n]*\n){1,20}/;

/**
 * Tells by content what a file is meant to be, even if it is damaged. JSON starts with an array or
 * an object; a file of just one is `json`, though `readJsonLines` takes it too. Lines of bare
 * strings or numbers are `text`, as is `[1] A footnote`.
 */
export function jsonKind(bytes: Buffer, file: string): JsonKind {
  return jsonKindOfText(decodeText(bytes, file));
}

export function jsonKindOfText(whole: string): JsonKind {
  const text = withoutFence(whole).replace(LEADING_COMMENTS, '');
  const isObject = OBJECT_START.test(text);
  if (!isObject && !ARRAY_START.test(text)) return 'text';
  const rest = text.slice(endOfFirstValue(text)).trimStart();
  if (rest === '') return 'json';
  if (isObject) return rest.startsWith('{') ? 'json-lines' : 'json';
  return ARRAY_START.test(rest) ? 'json-lines' : /^[\]},]/.test(rest) ? 'json' : 'text';
}

/** Where the first bracket is closed, or the text's end. */
function endOfFirstValue(text: string): number {
  let depth = 0;
  let isInString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') isInString = !isInString;
    else if (isInString) at += character === '\\' ? 1 : 0;
    else if (character === '[' || character === '{') depth++;
    else if ((character === ']' || character === '}') && --depth === 0) return at + 1;
  }
  return text.length;
}
