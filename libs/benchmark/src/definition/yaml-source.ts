import { InputError, printable, type Problem } from '@holdout/formats';
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';

export type KeyPath = readonly PropertyKey[];

/** Notes a problem at a key of the definition. */
export type Report = (path: KeyPath, code: string, message: string) => void;

const MAX_CHARACTERS = 1024 * 1024;

const SYNTAX_ADVICE: Partial<Record<string, string>> = {
  TAB_AS_INDENT: 'Indent with spaces, not tabs.',
  DUPLICATE_KEY: 'This key is given twice. Remove one.',
  MULTILINE_IMPLICIT_KEY: 'Write `key: value`, with a colon and then an ordinary space.',
  MULTIPLE_DOCS: 'A second document starts here. A file defines one benchmark.',
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put a value that holds ": " in quotes.',
};

/** A parsed YAML file that knows the line of each key, and collects the problems found in it. */
export class YamlSource {
  readonly value: unknown;
  private readonly problems: Problem[] = [];
  private readonly lines = new LineCounter();
  private readonly document: Document;

  constructor(
    text: string,
    private readonly file: string,
  ) {
    if (text.length > MAX_CHARACTERS)
      throw this.syntaxError('A definition may hold 1 MiB at most.');
    this.document = parseDocument(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), {
      lineCounter: this.lines,
      merge: true,
      prettyErrors: false,
      logLevel: 'error',
    });
    const error = this.document.errors.at(0);
    if (error) throw this.syntaxError(SYNTAX_ADVICE[error.code] ?? error.message, error.pos[0]);
    try {
      keepSpellings(this.document);
      this.value = this.document.toJS();
    } catch (cause) {
      // An alias with no anchor, aliases that expand hugely, or nesting without end.
      throw this.syntaxError((cause as Error).message);
    }
  }

  readonly report: Report = (path, code, message) => {
    const key = path
      .map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part).slice(0, 60)}`))
      .join('')
      .replace(/^\./, '');
    const text = printable(key ? `${key}: ${message}` : message);
    this.problems.push({ code, file: this.file, line: this.lineOf(path), message: text });
  };

  /** What was reported, in the order of the file. */
  get error(): InputError | undefined {
    if (this.problems.length === 0) return undefined;
    return new InputError(this.problems.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0)));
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
