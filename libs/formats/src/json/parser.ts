import type { Limits } from '../limits.js';
import { InputError } from '../problems/problem.js';
import { counted } from '../problems/wording.js';
import { countLineEnds, isOverBytes } from '../text/decode-text.js';
import { explainSyntax, type Expected } from './syntax-errors.js';

const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
// eslint-disable-next-line no-control-regex
const PLAIN_CHARACTERS = /[^"\\\x00-\x1f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const LITERALS = [true, false, null];
/** Python's `json` writes these too. */
export const PYTHON_LITERALS = [...LITERALS, NaN, Infinity, -Infinity];

const keyOrders = new WeakMap<object, string[]>();

/** A parsed object's keys in the file's order. `Object.keys` would sort those that are numbers. */
export const keysInOrder = (parsed: object): string[] =>
  keyOrders.get(parsed) ?? Object.keys(parsed);

/** Called for each entry of the outermost array or object, in the file's order. */
export type EntryVisitor = (key: string | number, line: number) => void;

/**
 * Reads RFC 8259 values one after another. `JSON.parse` will not do: it keeps the last of repeated
 * keys, rounds long ids, knows no lines, and its errors quote the text, which may be gold.
 */
export class JsonParser {
  /** The line of the next character. */
  line = 1;
  private at = 0;

  /** Lines of `text` end in `\n` alone. */
  constructor(
    private readonly text: string,
    private readonly file: string,
    private readonly limits: Limits,
    private readonly literals: (boolean | number | null)[] = LITERALS,
  ) {}

  /** Moves to the next value, if there is one. */
  hasMore(): boolean {
    return this.peek() !== '';
  }

  /** `depth` counts the arrays and objects around the value. */
  value(visit?: EntryVisitor, depth = 0): unknown {
    const first = this.peek();
    if (first === '"') return this.string();
    if (first !== '[' && first !== '{') return this.scalar();
    if (depth >= this.limits.jsonDepth) {
      const message = `This JSON is nested over the limit of ${this.limits.jsonDepth} levels. Flatten it.`;
      this.refuse('json-depth-limit', message);
    }
    this.at++;
    return first === '[' ? this.array(depth + 1, visit) : this.object(depth + 1, visit);
  }

  unexpected(expected: Expected, line = this.line): never {
    const { code, message } = explainSyntax(expected, this.text.slice(this.at, this.at + 20));
    return this.refuse(code, message, line);
  }

  private array(depth: number, visit?: EntryVisitor): unknown[] {
    const items: unknown[] = [];
    if (this.take(']')) return items;
    do {
      this.peek();
      visit?.(items.length, this.line);
      items.push(this.value(undefined, depth));
    } while (this.continues(']'));
    return items;
  }

  private object(depth: number, visit?: EntryVisitor): Record<string, unknown> {
    const entries: Record<string, unknown> = {};
    if (this.take('}')) return entries;
    let order: string[] | undefined;
    do {
      if (this.peek() !== '"') this.unexpected('key');
      const key = this.string();
      if (Object.hasOwn(entries, key)) {
        const message =
          'A key repeats an earlier one of its object. Give each key, or id, one value.';
        this.refuse('repeated-key', message);
      }
      if (!order && key[0] <= '9') keyOrders.set(entries, (order = Object.keys(entries)));
      order?.push(key);
      visit?.(key, this.line);
      if (!this.take(':')) this.unexpected('colon');
      const value = this.value(undefined, depth);
      if (key === '__proto__') Object.defineProperty(entries, key, { value, enumerable: true });
      else entries[key] = value;
    } while (this.continues('}'));
    return entries;
  }

  private continues(close: string): boolean {
    // A missing comma belongs to the line that the last value ended on.
    const { line } = this;
    if (this.take(',')) return true;
    return this.take(close) ? false : this.unexpected('comma', line);
  }

  private string(): string {
    const start = this.at++;
    let isEscaped = false;
    while (this.skip(PLAIN_CHARACTERS) && this.text[this.at] !== '"') {
      if (!this.skip(ESCAPE)) this.unexpected('character');
      isEscaped = true;
    }
    const end = ++this.at;
    const value = isEscaped
      ? (JSON.parse(this.text.slice(start, end)) as string)
      : this.text.slice(start + 1, end - 1);
    this.checkSize(value);
    return value;
  }

  private scalar(): unknown {
    const start = this.at;
    if (!this.skip(NUMBER)) {
      const literal = this.literals.find((one) => this.text.startsWith(String(one), start));
      if (literal === undefined) this.unexpected('value');
      this.at += String(literal).length;
      return literal;
    }
    const digits = this.text.slice(start, this.at);
    const value = Number(digits);
    this.checkSize(digits);
    if (/[\w.]/.test(this.text.charAt(this.at))) this.unexpected('digit');
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    if (/^-?\d+$/.test(digits)) return digits;
    if (Number.isFinite(value)) return value;
    return this.refuse('not-a-number', 'A number here is too large. Write a finite number.');
  }

  private checkSize(field: string): void {
    const { fieldBytes } = this.limits;
    if (!isOverBytes(field, fieldBytes)) return;
    const message = `A value here is over the field limit of ${counted(fieldBytes, 'byte')}. Shorten it.`;
    this.refuse('field-too-large', message);
  }

  /** The next character that is not white space, or '' at the end. */
  private peek(): string {
    for (; ; this.at++) {
      const character = this.text.charAt(this.at);
      if (character === '\n') this.line++;
      else if (character !== ' ' && character !== '\t') return character;
    }
  }

  private take(character: string): boolean {
    if (this.peek() !== character) return false;
    this.at++;
    return true;
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  /** The current column. Messages give it, since much JSON is one long line. */
  private column(): number {
    return this.at - this.text.lastIndexOf('\n', this.at - 1);
  }

  private refuse(code: string, message: string, line = this.line): never {
    const isInside = this.at < this.text.length;
    const place = isInside && line === this.line ? ` (column ${counted(this.column())})` : '';
    throw new InputError({
      code,
      file: this.file,
      line: isInside ? line : 1 + countLineEnds(this.text.trimEnd()),
      message: message.replace(/(?=\. )/, place),
    });
  }
}
