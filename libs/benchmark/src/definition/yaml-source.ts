import { counted, InputError, printable, type Problem } from '@holdout/formats';
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';
import { EACH, type KeyPath, type Report } from '../model/index.js';

const MAX_CHARACTERS = 1024 * 1024;
/** The parser takes up to a kilobyte for each token, and searches the whole document for each alias. */
const MAX_TOKENS = 100_000;
const MAX_ALIASES = 200;
const MAX_PROBLEMS = 200;

const SYNTAX_ADVICE: Partial<Record<string, string>> = {
  TAB_AS_INDENT: 'Indent with spaces, not tabs.',
  MULTILINE_IMPLICIT_KEY: 'Write `key: value`, with a colon and then an ordinary space.',
  MULTIPLE_DOCS: 'A second document starts here. A file defines one benchmark.',
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put a value that holds ": " in quotes.',
};

/** A parsed YAML file that knows the line of each key, and collects the problems found in it. */
export class YamlSource {
  readonly value: unknown;
  private readonly problems: Problem[] = [];
  private reported = 0;
  private readonly lines = new LineCounter();
  private readonly document: Document;

  constructor(
    text: string,
    private readonly file: string,
  ) {
    if (text.length > MAX_CHARACTERS)
      throw this.syntaxError('A definition may hold 1 MiB at most.');
    const excess = excessIn(text);
    if (excess) throw this.syntaxError(`It is over the limit of ${excess}. Shorten it.`);
    this.document = parseDocument(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), {
      lineCounter: this.lines,
      merge: true,
      // The parser's own check takes quadratic time, so `repeatedKeyIn` does it.
      uniqueKeys: false,
      prettyErrors: false,
      logLevel: 'error',
    });
    const error = this.document.errors.at(0);
    if (error) {
      const line = text.split(/\r\n?|\n/)[this.lines.linePos(error.pos[0]).line - 1] ?? '';
      const hint = line.includes(EACH) ? ` Put a value that holds ${EACH} in quotes.` : '';
      const cause = SYNTAX_ADVICE[error.code] ?? error.message;
      throw this.syntaxError(hint ? `${cause.replace(/\.$/, '')}.${hint}` : cause, error.pos[0]);
    }
    let repeat: number | undefined;
    try {
      repeat = repeatedKeyIn(this.document);
      keepSpellings(this.document);
      this.value = this.document.toJS();
    } catch (cause) {
      // The cause is an alias with no anchor, aliases that expand hugely, or too deep nesting.
      throw this.syntaxError((cause as Error).message);
    }
    if (repeat !== undefined)
      throw this.syntaxError('This key is given twice. Remove one.', repeat);
  }

  readonly report: Report = (path, code, message) => {
    if (++this.reported > MAX_PROBLEMS) return;
    const key = path
      .map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part).slice(0, 60)}`))
      .join('')
      .replace(/^\./, '');
    const text = printable(key ? `${key}: ${message}` : message);
    this.problems.push({ code, file: this.file, line: this.lineOf(path), message: text });
  };

  /** The problems reported so far, in the order of their lines. */
  get error(): InputError | undefined {
    if (this.problems.length === 0) return undefined;
    const listed = this.problems.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
    if (this.reported > MAX_PROBLEMS) {
      const more = counted(this.reported - MAX_PROBLEMS, 'more problem');
      const message = `This file has ${more}. Fix those above and try again.`;
      listed.push({ code: 'more-problems', file: this.file, message });
    }
    return new InputError(listed);
  }

  throwProblems(): void {
    if (this.error) throw this.error;
  }

  /** The line of the key, or of its nearest parent that is written. */
  private lineOf(path: KeyPath): number {
    let node: unknown = this.document.contents;
    let offset = this.document.contents?.range?.[0] ?? 0;
    for (const part of path) {
      const pair = isMap(node)
        ? node.items.find(({ key }) => isScalar(key) && String(key.value) === part)
        : undefined;
      node = isSeq(node) && typeof part === 'number' ? node.items[part] : pair?.value;
      const place = pair?.key ?? node;
      if (!isNode(place)) break;
      offset = place.range?.[0] ?? offset;
    }
    return Math.max(1, this.lines.linePos(offset).line);
  }

  private syntaxError(cause: string, offset?: number): InputError {
    return new InputError({
      code: 'bad-yaml',
      file: this.file,
      ...(offset === undefined ? {} : { line: this.lines.linePos(offset).line }),
      message: `This is not valid YAML. ${printable(cause.slice(0, 200))}`,
    });
  }
}

/** Names the limit that the text exceeds, if any. It only lexes, so a huge document is cheap. */
function excessIn(text: string): string | undefined {
  let [tokens, aliases] = [0, 0];
  for (const token of new Lexer().lex(text)) {
    // Skip white space and the lexer's own markers, which sort before "!".
    if (token.trim() < '!') continue;
    if (++tokens > MAX_TOKENS) return `${counted(MAX_TOKENS)} keys, values and signs`;
    if (token.startsWith('*') && ++aliases > MAX_ALIASES) return `${MAX_ALIASES} aliases`;
  }
  return undefined;
}

/** Finds the offset of the first key that occurs twice in one mapping. */
function repeatedKeyIn(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) offset ??= key.range?.[0] ?? 0;
        seen.add(key.value);
      }
    },
  });
  return offset;
}

/** A label written `01` or a name written `1.10` is text: as a number it would come out changed. */
function keepSpellings(document: Document): void {
  visit(document, {
    Scalar(_, node) {
      const { value, source } = node;
      const isTyped = typeof value === 'number' || typeof value === 'boolean';
      if (isTyped && source !== undefined && source !== String(value)) node.value = source;
    },
  });
}
