import type { Cell, Figure } from '../output-table.js';
import { glyphsOf, type Glyph } from './characters.js';
import { joinGlyphs, wrap } from './text.js';

/** A cell as LaTeX, with its width in ems and its height in lines. */
export interface Box extends Glyph {
  lines: number;
}

/** The ems at which text wraps. */
const TEXT_WIDTH = 15;
const TITLE_WIDTH = 12;
const MEASURE_WIDTH = 8;
/** Of `\scriptsize` to `\small`. */
const SMALLER = 0.85;

/** A line that starts with [ or * would be read as part of the \\ or the rule before it. */
export const guardStart = (code: string): string => code.replace(/^\s*[[*]/, '{$&}');

function stack(lines: Glyph[], position: 't' | 'b', side: string): Box {
  const code = lines.map((line, at) => (at > 0 ? guardStart(line.code) : line.code)).join('\\\\');
  return {
    code:
      lines.length > 1 ? `\\begin{tabular}[${position}]{@{}${side}@{}}${code}\\end{tabular}` : code,
    width: Math.max(0, ...lines.map(({ width }) => width)),
    lines: Math.max(1, lines.length),
  };
}

const smaller = ({ code, width }: Glyph): Glyph => ({
  code: `{\\scriptsize ${code}}`,
  width: width * SMALLER,
});

/** A hyphen that starts a number is its sign. One that stands alone is a missing number. */
function digits(text: string): Glyph {
  const { code, width } = joinGlyphs(glyphsOf(text.replace(/(?<![\de])-(?=[\d∞])/g, '−')));
  return { code: code.replaceAll('\\textendash{}', '--'), width };
}

function figureOf({ figure, bold, mark, spread }: Figure): Glyph {
  const { code, width } = digits(figure);
  const signs = joinGlyphs(glyphsOf(mark ?? ''));
  return joinGlyphs([
    bold ? { code: `\\textbf{${code}}`, width: width * 1.15 } : { code, width },
    ...(mark ? [{ ...signs, code: `\\textsuperscript{${signs.code}}` }] : []),
    ...(spread?.startsWith('±') ? [smaller(digits(spread.replace(' ', '')))] : []),
  ]);
}

/** A deviation follows its figure. An interval is too wide for that, and goes under it. */
export function cellBox(cell: Cell): Box {
  if (typeof cell === 'string') return stack(wrap(cell, TEXT_WIDTH, 10), 't', 'l');
  const figures = [cell].flat();
  const slashed = (parts: Glyph[]): Glyph =>
    joinGlyphs(parts.flatMap((part, at) => (at > 0 ? [...glyphsOf('/'), part] : [part])));
  const intervals = figures.flatMap(({ spread }) =>
    spread && !spread.startsWith('±') ? [digits(spread)] : [],
  );
  const under = intervals.length > 0 ? [smaller(slashed(intervals))] : [];
  return stack([slashed(figures.map(figureOf)), ...under], 't', 'r');
}

export const titleBox = (title: string, side: string): Box =>
  stack(wrap(title, TITLE_WIDTH, 3), 'b', side);

export const measureBox = (measure: string, side: string): Box =>
  stack(wrap(measure, MEASURE_WIDTH, 2).map(smaller), 't', side);
