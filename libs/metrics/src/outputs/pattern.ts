/** Patterns that are matched in linear time, whatever the pattern and the text. */
import { MetricError } from '../metric.js';

/** Finds the answer in a text. Null is none. */
export type Extract = (text: string) => string | null;

const LONGEST_PATTERN = 1000;
/** Matching takes time in proportion to this too, and `{1000}` multiplies it. */
const MOST_INSTRUCTIONS = 2000;

/** The part of a pattern of the package re2js that is used here. */
interface Compiled {
  groupCount(): number;
  programSize(): number;
  matcher(text: string): {
    find(): boolean;
    start(group: number): number;
    end(group: number): number;
    group(group: number): string | null;
  };
}

let engine: ((pattern: string) => Compiled) | undefined;

/** This library has no dependencies, so its user supplies re2js's `RE2JS.compile` before using a pattern. */
export function setPatternEngine(compile: (pattern: string) => Compiled): void {
  engine = compile;
}

function compile(pattern: string): Compiled {
  if (!engine) refuse("needs an engine. Pass re2js's RE2JS.compile to setPatternEngine");
  try {
    return engine(pattern);
  } catch (error) {
    if (!(error instanceof Error && error.name.startsWith('RE2JS'))) throw error;
    refuse(
      `is not valid in RE2's syntax, which has no lookaround or backreferences: ${error.message}`,
    );
  }
}

function refuse(fault: string): never {
  throw new MetricError(`The pattern of "extract" ${fault}.`, 'extract');
}

/** Takes the first group that is not empty, of the first or the last match, as lm-evaluation-harness does. */
export function byPattern(pattern: string, match: 'first' | 'last'): Extract {
  if (pattern.length > LONGEST_PATTERN) refuse(`is longer than ${LONGEST_PATTERN} characters`);
  const alone = compile(pattern);
  if (alone.groupCount() === 0) refuse('has no group. Put round brackets around the answer');
  if (alone.programSize() > MOST_INSTRUCTIONS) refuse('is too complex. Use smaller counts in {}');
  if (alone.matcher('').find()) refuse('matches an empty text. Make some part of it required');

  // A search for each match in turn could read the rest of the text each time. This reads it once.
  const whole = compile(match === 'first' ? `(${pattern})` : `\\A(?:(?s:.*?)(${pattern}))+`);
  return (text) => {
    const found = whole.matcher(text);
    if (!found.find()) return null;
    for (let group = 2; group <= whole.groupCount(); group++) {
      // A group that the last match did not use still holds an earlier one's text.
      const isOwn = found.start(group) >= found.start(1);
      if (isOwn && found.end(group) > found.start(group)) return found.group(group);
    }
    return null;
  };
}
