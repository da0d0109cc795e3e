import type { Limits } from '../limits.js';
import { InputError } from '../problems/problem.js';
import { decodeText, withoutFence } from '../text/decode-text.js';
import { JsonParser, PYTHON_LITERALS } from './parser.js';

export interface JsonDocument {
  value: unknown;
  /** The line of each entry of the outermost object (by key) or array (by position), in file order. */
  lines: ReadonlyMap<string | number, number>;
}

export interface JsonLine {
  value: unknown;
  line: number;
}

/**
 * A file's one JSON value. A repeated key is an error, and a whole number beyond 2^53 comes back as
 * a string of its digits. No message quotes the file.
 */
export function readJson(bytes: Buffer, file: string, limits: Limits): unknown {
  return readJsonDocument(bytes, file, limits).value;
}

/** As `readJson`, with lines for the caller's own messages. */
export function readJsonDocument(bytes: Buffer, file: string, limits: Limits): JsonDocument {
  return parseJson(decodeText(bytes, file), file, limits);
}

/** The values of a JSON Lines file, each as `readJson` gives it. One may span lines, as `jq` writes. */
export function readJsonLines(bytes: Buffer, file: string, limits: Limits): JsonLine[] {
  return [...parseJsonLines(decodeText(bytes, file), file, limits)];
}

/**
 * The values of a file that a Python program wrote for its own use, one at a time. They may hold
 * `NaN`, `Infinity` and texts of any length, such as an image.
 */
export function* readPythonJson(bytes: Buffer, file: string, limits: Limits): Generator<JsonLine> {
  const text = withoutFence(decodeText(bytes, file));
  const parser = new JsonParser(text, file, { ...limits, fieldBytes: Infinity }, PYTHON_LITERALS);
  while (parser.hasMore()) yield { line: parser.line, value: parser.value() };
}

export function parseJson(text: string, file: string, limits: Limits): JsonDocument {
  const parser = open(text, file, limits);
  const lines = new Map<string | number, number>();
  const value = parser.value((key, line) => lines.set(key, line));
  if (parser.hasMore()) parser.unexpected('end');
  return { value, lines };
}

export function* parseJsonLines(text: string, file: string, limits: Limits): Generator<JsonLine> {
  const parser = open(text, file, limits);
  while (parser.hasMore()) yield { line: parser.line, value: parser.value() };
}

export const isJsonObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function open(text: string, file: string, limits: Limits): JsonParser {
  const parser = new JsonParser(withoutFence(text), file, limits);
  if (parser.hasMore()) return parser;
  const message = 'This file is empty. Check that the program which wrote it finished.';
  throw new InputError({ code: 'empty-file', file, message });
}
