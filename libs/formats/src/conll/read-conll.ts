import type { Limits } from '../limits.js';
import { InputError } from '../problems/problem.js';
import { ProblemList } from '../problems/problem-list.js';
import { counted } from '../problems/wording.js';
import { isHeaderRow, mostCommon } from '../tables/frame.js';
import { chooseSplitter, type Splitter } from './split-line.js';

export interface ConllRow {
  cells: string[];
  line: number;
}

/** One token a line, and an empty line after each sentence. */
export interface Conll {
  header: string[] | null;
  /** The number of cells in every row. */
  width: number;
  /** Can be iterated once, lazily. At the end, an `InputError` lists any lines of the wrong width. */
  sentences: Iterable<ConllRow[]>;
}

export interface ConllOptions {
  limits: Limits;
  /** Tells a token's row from a header or a comment: `#` is a token too. */
  isTag: (cell: string) => boolean;
  /** A row with one of these names and no tag is the header, if no token comes before it. */
  headerNames: readonly string[];
  /** Says whether there is a header, where names cannot show it. */
  header?: boolean;
}

const SAMPLE_LINES = 200;
const BLANK = /^\s*$/;
const DOCUMENT_START = /^\s*"?-DOCSTART-/i;
/** CoNLL-U's `# text = I see`. */
const METADATA = /^# ?[\w.-]+ = /;

/** Reads a file's lines as CoNLL columns. No message quotes them. */
export function readConll(lines: string[], file: string, options: ConllOptions): Conll {
  const { isTag } = options;
  const isUsual = (line: string): boolean =>
    !BLANK.test(line) && line[0] !== '#' && !DOCUMENT_START.test(line);
  const sample = lines.filter(isUsual).slice(0, SAMPLE_LINES);
  const split = chooseSplitter(sample, isTag);
  const { header, start } = findHeader(lines, split, options);
  const widths = sample.map((line) => split(line)).filter((cells) => cells.some(isTag));
  const width =
    header?.length ??
    mostCommon(widths.map(filledLength)) ??
    filledLength(split(sample.at(0) ?? lines.at(0) ?? ''));

  function* sentences(): Generator<ConllRow[]> {
    const problems = new ProblemList(file, options.limits);
    let sentence: ConllRow[] = [];
    for (let at = start; at < lines.length; at++) {
      const text = lines[at];

      const cells = split(text, width);
      if (cells.every((cell) => BLANK.test(cell)) || DOCUMENT_START.test(text)) {
        if (sentence.length > 0 && problems.isEmpty) yield sentence;
        sentence = [];
        continue;
      }
      const mayBeComment = sentence.length === 0 && text[0] === '#';
      if (mayBeComment && isComment(text, cells, width, isTag)) continue;
      if (cells.length !== width) {
        const message =
          `This line has ${counted(cells.length, 'column')}, but ${header ? 'the header has' : 'most have'} ` +
          `${width}. Write one token and its tag a line, and an empty line after each sentence.`;
        problems.addForRow('ragged-row', at + 1, message);
      }
      sentence.push({ cells, line: at + 1 });
    }
    if (!problems.isEmpty) throw new InputError(problems.toArray());
    if (sentence.length > 0) yield sentence;
  }
  return { header, width, sentences: sentences() };
}

const filledLength = (cells: string[]): number => cells.findLastIndex((cell) => cell !== '') + 1;

/** Tells comments from tokens. A hashtag token with a misspelt tag must not count as a comment. */
function isComment(
  text: string,
  cells: string[],
  width: number,
  isTag: ConllOptions['isTag'],
): boolean {
  if (METADATA.test(text)) return true;
  if (cells.length === width) return text.startsWith('# ') && width > 2 && !cells.some(isTag);
  return text.startsWith('# ') || !cells.some(isTag);
}

/** Lines above the header are a title. */
function findHeader(
  lines: string[],
  split: Splitter,
  { isTag, headerNames, header }: ConllOptions,
): { header: string[] | null; start: number } {
  const rows = lines.slice(0, SAMPLE_LINES).map((line) => split(line));
  const first = rows.findIndex((cells) => filledLength(cells) > 0);
  // A title may end in a number, as a token's row does where classes are numbered.
  const hasTag = (cells: string[]): boolean => cells.some((cell) => isTag(cell) && /\D/.test(cell));
  const isNamed = (cells: string[]): boolean =>
    !cells[0]?.startsWith('#') && !cells.some(isTag) && isHeaderRow(cells, headerNames);
  const tokensFrom = rows.findIndex(hasTag);
  const named = rows.slice(0, tokensFrom < 0 ? undefined : tokensFrom).findLastIndex(isNamed);
  const at = header === false ? -1 : named < 0 && header ? first : named;
  if (at < 0) return { header: null, start: 0 };
  const below = rows.slice(at + 1).filter((cells) => cells.some(isTag));
  const names = split(lines[at], mostCommon(below.map(filledLength)));
  return { header: names.slice(0, filledLength(names)), start: at + 1 };
}
