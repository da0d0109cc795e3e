import { splitWords, WHITESPACE } from '@holdout/metrics';
import type { PassageLengths, Span, SpanUnit } from './answer-data.js';

/** A character is a code point, and a token what Python's `str.split()` gives. */
const UNITS: Record<SpanUnit, RegExp> = {
  character: /[^]/gu,
  token: new RegExp(`[^${WHITESPACE}]+`, 'g'),
};

const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;

export function passageLengths(texts: string[], of: number[]): PassageLengths {
  const characters = texts.map((text) => text.replace(ASTRAL, '_').length);
  const tokens = texts.map((text) => splitWords(text).length);
  return { character: of.map((at) => characters[at]), token: of.map((at) => tokens[at]) };
}

/** Cuts spans from passages, finding each passage's characters or tokens once. */
export function spanCutter(texts: string[]): (passage: number, span: Span) => string {
  const known = new Map<string, Int32Array>();
  return (passage, { unit, start, end }) => {
    const key = `${unit} ${passage}`;
    const bounds = known.get(key) ?? boundsOf(texts[passage], unit);
    known.set(key, bounds);
    return texts[passage].slice(bounds[2 * start], bounds[2 * end - 1]);
  };
}

/** Lists the start and then the end of each character or token. */
function boundsOf(text: string, unit: SpanUnit): Int32Array {
  const bounds: number[] = [];
  for (const match of text.matchAll(UNITS[unit])) {
    bounds.push(match.index, match.index + match[0].length);
  }
  return Int32Array.from(bounds);
}
