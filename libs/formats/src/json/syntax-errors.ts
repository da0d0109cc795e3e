import type { Problem } from '../problems/problem.js';

const DUMP = "Write the file with a JSON library, such as Python's `json.dump`.";

const CAUSES = {
  value: `A JSON value is due here, and text needs double quotes. ${DUMP}`,
  key: `A key in double quotes is due here. ${DUMP}`,
  colon: `A colon is due after this key. ${DUMP}`,
  comma: `A comma or the right closing bracket is missing, or a quote within text is not escaped. ${DUMP}`,
  character: `A string here is not closed, or holds a raw tab, line end or backslash. ${DUMP}`,
  digit: `A number here is not as JSON writes it. Put it in double quotes if it is an id.`,
  end: 'The file goes on after its JSON value. Write one value, and do not append to an old file.',
};

export type Expected = keyof typeof CAUSES;

const NOT_FINITE = /^[-+]?(nan|inf|infinity)\b/i;
const PYTHON = /^([bu]?'|\(|(True|False|None)\b|(np\.\w+|array|tensor|OrderedDict)\()/;

/** Why `found` cannot stand where it does. The message quotes none of it. */
export function explainSyntax(expected: Expected, found: string): Problem {
  const bad = (message: string): Problem => ({ code: 'bad-json', message });
  if (found === '') {
    return bad('This JSON is cut short. Check that the program which wrote it finished.');
  }
  if (expected === 'character' || expected === 'digit') return bad(CAUSES[expected]);
  if (/^(\/[/*]|#)/.test(found)) return bad('JSON has no comments. Remove this one.');
  if (expected !== 'value' && expected !== 'key') return bad(CAUSES[expected]);

  if (expected === 'value' && NOT_FINITE.test(found)) {
    const message =
      "This is NaN or Infinity, which Python's `json` writes but JSON does not allow. " +
      'Find what produced it, and write a finite number.';
    return { code: 'not-a-number', message };
  }
  if (PYTHON.test(found) || (expected === 'key' && /^-?\d/.test(found))) {
    return bad(
      'This is Python as `print` or `str` writes it, not JSON. Write the file with `json.dump`.',
    );
  }
  if (/^[\]},]/.test(found)) {
    return bad('A comma or a bracket comes where a value is due. Remove it, or add the value.');
  }
  if (/^[“”„]/.test(found)) {
    return bad('A word processor has curled this quote. Use straight double quotes.');
  }
  return bad(CAUSES[expected]);
}
