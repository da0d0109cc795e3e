import { MetricError } from '../metric.js';
import type { Options } from '../options.js';
import { isWhitespace } from '../whitespace.js';
import type { Output } from './data.js';
import { NAMED_RULES } from './named-rules.js';
import { byPattern, type Extract } from './pattern.js';

/** The answer in each of a row's outputs. It is null for none, and for log-likelihoods. */
export type Extraction = (outputs: readonly Output[]) => readonly (string | null)[];

/** Several metrics, splits and findings ask for the same row's answers, and texts can be long. */
const known = new WeakMap<readonly Output[], Record<string, (string | null)[]>>();

/** Reads a metric's options `extract` and `match`. Without a rule, the whole text is the answer. */
export function extractionOf(options: Options): Extraction {
  const rule = options.optionalText('extract');
  const match = options.optional('match', ['first', 'last'], 'first') ?? 'first';
  const extract = ruleOf(rule, match);
  const answersIn = (outputs: readonly Output[]): (string | null)[] =>
    outputs.map((output) => (typeof output === 'string' && strip(extract(output) ?? '')) || null);
  if (rule === undefined) return answersIn;

  const key = `${match} ${rule}`;
  return (outputs) => {
    const byRule = known.get(outputs) ?? {};
    known.set(outputs, byRule);
    return (byRule[key] ??= answersIn(outputs));
  };
}

/** A pattern needs a group, so a misspelt name never passes for one. */
function ruleOf(rule: string | undefined, match: 'first' | 'last'): Extract {
  if (rule?.includes('(')) return byPattern(rule, match);
  if (match === 'last') {
    throw new MetricError('The option "match" needs a pattern in "extract". Remove it.', 'match');
  }
  if (rule === undefined) return (text) => text;
  const named = NAMED_RULES.get(rule);
  if (named) return named();
  const message = `The option "extract" must be a pattern with round brackets around the answer, or one of ${[...NAMED_RULES.keys()].join(', ')}.`;
  throw new MetricError(message, 'extract');
}

/** Python's `text.strip()`. */
function strip(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && isWhitespace(text.charCodeAt(start))) start++;
  while (start < end && isWhitespace(text.charCodeAt(end - 1))) end--;
  return text.slice(start, end);
}
