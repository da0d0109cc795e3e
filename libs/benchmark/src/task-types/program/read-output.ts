/** A program's output is not trusted: only finite numbers under declared keys are taken from it. */
import { isJsonObject, parseNumber, quote, quoteSome } from '@holdout/formats';
import type { ProgramOutcome } from '@holdout/sandbox';
import type { MetricSpec } from '../../model/index.js';

/** The first that the program writes is read. */
const SCORE_FILES = ['scores.json', 'scores.txt'];
export const EXAMPLES_FILE = 'examples.jsonl';
export const OUTPUT_FILES = [...SCORE_FILES, EXAMPLES_FILE];

/** Why a run gave no score. */
export interface Failure {
  code: 'scorer-refused' | 'scorer-limit' | 'scorer-no-score';
  /** For organisers: it may quote the output. */
  detail: string;
}

/** The value of each metric, in order and before `scale`. */
export function readScores(outcome: ProgramOutcome, metrics: MetricSpec[]): number[] | Failure {
  const { exceeded, exitCode, outputs, irregular } = outcome;
  if (exceeded) {
    const detail = `The program passed its limit on ${exceeded.limit}, ${exceeded.value}.`;
    return { code: 'scorer-limit', detail };
  }
  if (exitCode !== 0) {
    return { code: 'scorer-refused', detail: `The program ended with exit code ${exitCode}.` };
  }
  const noScore = (detail: string): Failure => ({ code: 'scorer-no-score', detail });
  const file = SCORE_FILES.find((name) => outputs.has(name) || irregular.includes(name));
  if (!file) return noScore('The program wrote neither scores.json nor scores.txt to $output.');
  const text = outputs
    .get(file)
    ?.toString()
    .replace(/^\uFEFF/, '');
  if (text === undefined) return noScore(`${file} is not a regular file.`);
  const scores = parseObject(text) ?? (file === 'scores.txt' ? parseLines(text) : undefined);
  if (!scores) return noScore(`${file} is not a JSON object.`);

  const values: number[] = [];
  for (const { id, options } of metrics) {
    if (!scores.has(id)) {
      return noScore(
        `${file} has no key ${quote(id)}. It has ${quoteSome([...scores.keys()], 20) || 'none'}.`,
      );
    }
    const value = numberOf(scores.get(id));
    if (!Number.isFinite(value * Number(options.scale))) {
      return noScore(`${quote(id)} is not a finite number in ${file}.`);
    }
    if (value < Number(options.lowest) - 1e-9 || value > Number(options.highest) + 1e-9) {
      return noScore(`${quote(id)} is ${value}, which lies outside its \`range\`.`);
    }
    values.push(value);
  }
  return values;
}

/** NaN for anything but a number, or text that spells one. */
export const numberOf = (value: unknown): number =>
  typeof value === 'number' ? value : typeof value === 'string' ? parseNumber(value) : NaN;

/** Reads a JSON object as Python writes it, with null for its NaN and Infinity. */
export function parseObject(text: string): Map<string, unknown> | undefined {
  try {
    const strict = text.replace(/(?<=[:,[]\s{0,200})(NaN|-?Infinity)(?=\s{0,200}[,\]}])/g, 'null');
    const value: unknown = JSON.parse(strict);
    return isJsonObject(value) ? new Map(Object.entries(value)) : undefined;
  } catch {
    return undefined;
  }
}

/** Lines of `key: value`. Older programs write no space, which YAML would need. */
function parseLines(text: string): Map<string, unknown> {
  const unquoted = (part: string): string => part.trim().replace(/^(["'])(.*)\1$/, '$2');
  return new Map(
    text.split('\n').flatMap((line) => {
      const colon = line.lastIndexOf(':');
      return colon < 0
        ? []
        : [[unquoted(line.slice(0, colon)), unquoted(line.slice(colon + 1))] as const];
    }),
  );
}
