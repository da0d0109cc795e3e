/** The named ways to take an answer from a model's text. Each takes linear time. */
import { WHITESPACE } from '../whitespace.js';
import { NUMBER } from './numbers.js';
import { byPattern, type Extract } from './pattern.js';

/** Only for patterns that never go back over what they have read. Others need `byPattern`. */
const first =
  (pattern: RegExp): Extract =>
  (text) =>
    pattern.exec(text)?.[1] ?? null;

const last =
  (pattern: RegExp): Extract =>
  (text) => {
    let found: string | null = null;
    for (const [match] of text.matchAll(pattern)) found = match;
    return found;
  };

const either =
  (rule: Extract, fallback: Extract): Extract =>
  (text) =>
    rule(text) ?? fallback(text);

const answerIs = first(/answer is \(?([A-J])/);

/** A letter with nothing around it but spaces and punctuation. */
export const loneLetter = first(/^[\s\p{P}]*([A-Za-z])[\s\p{P}]*$/u);

// Python's classes know all of Unicode, and RE2's only ASCII.
const SPACES = WHITESPACE.replace(/\\u(\w{4})/g, '\\x{$1}');
const SPACE = `[${SPACES}]`;
const MARKER = `ANSWER${SPACE}*:${SPACE}*`;
const LETTERS = '([A-Z\\p{Nd} ,]+)';

function inspectChoice(): Extract {
  const run = either(
    byPattern(`(?im)^${MARKER}${LETTERS}${SPACE}*(?:$|\\.)`, 'last'),
    byPattern(`(?i)${MARKER}${LETTERS}(?:[^\\pL\\pN_]|$)`, 'last'),
  );
  return (text) => {
    const pieces = (run(text) ?? '').split(',').filter((piece) => piece.trim() !== '');
    return pieces.length === 1 && /^[a-z]$/i.test(pieces[0].trim()) ? pieces[0] : null;
  };
}

/** Only the last `ANSWER:` counts, even if what follows it does not fit the pattern. */
function afterLastMarker(pattern: string): Extract {
  const rest = byPattern(`(?is)\\A.*${MARKER}(.*)`, 'first');
  const answer = byPattern(`\\A${pattern}`, 'first');
  return (text) => answer(rest(text) ?? '');
}

/** Each makes its rule, since some must compile a pattern. */
export const NAMED_RULES: ReadonlyMap<string, () => Extract> = new Map([
  ['last-number', () => last(new RegExp(NUMBER, 'g'))],
  ['answer-is', () => either(loneLetter, answerIs)],
  // Those of lm-evaluation-harness.
  ['strict-match', () => first(/#### (-?[0-9.,]+)/)],
  ['flexible-extract', () => last(/-?[$0-9.,]{2,}|-?[0-9]+/g)],
  ['mmlu-pro', () => answerIs],
  ['exact-letter', () => first(/^[!-/:-@[-`{-~]*([A-Za-z])[!-/:-@[-`{-~]*$/)],
  // Those of Inspect.
  ['inspect-choice', inspectChoice],
  ['inspect-letter', () => afterLastMarker('([A-Za-z])(?:[^\\pL\\pN_]|$)')],
  ['inspect-word', () => afterLastMarker(`([^${SPACES}]+?)[.,;:!?]?${SPACE}*(?:\\n|$)`)],
  ['inspect-line', () => byPattern(`(?i)${MARKER}([^\\n]+)${SPACE}*$`, 'first')],
]);
