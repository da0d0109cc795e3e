import { glyphsOf, type Glyph } from './characters.js';

/** In ems. TeX cannot hyphenate a signature or a row of code points, so a longer run is cut. */
const LONGEST_WORD = 12;

export const joinGlyphs = (glyphs: Glyph[]): Glyph => ({
  code: glyphs.map(({ code }) => code).join(''),
  width: glyphs.reduce((sum, { width }) => sum + width, 0),
});

/** Puts items into groups, in order, each as full as `room` allows and none empty. */
export function pack<Item>(items: Item[], sizeOf: (item: Item) => number, room: number): Item[][] {
  const groups: Item[][] = [];
  let used = Infinity;
  for (const item of items) {
    const size = sizeOf(item);
    if (used + size > room) {
      groups.push([]);
      used = 0;
    }
    groups[groups.length - 1].push(item);
    used += size;
  }
  return groups;
}

/** The pieces between which a line may break: words with their space, and parts of long words. */
function piecesOf(text: string, widest: number): Glyph[] {
  const words: Glyph[][] = [[]];
  for (const glyph of glyphsOf(text)) {
    words[words.length - 1].push(glyph);
    if (glyph.code.endsWith(' ')) words.push([]);
  }
  return words.flatMap((word) => pack(word, ({ width }) => width, widest).map(joinGlyphs));
}

/**
 * A user's text for a paragraph of LaTeX or a field of BibTeX, in ASCII. A character that pdflatex
 * cannot set is shown as its code point, so that none is lost and different names stay different.
 */
export const latexText = (text: string): string =>
  piecesOf(text, LONGEST_WORD)
    .map(({ code }, at, all) =>
      code.endsWith(' ') || at === all.length - 1 ? code : `${code}\\allowbreak{}`,
    )
    .join('');

/** The text as lines of `width` ems. They get longer if there would be far more than `mostLines`. */
export function wrap(text: string, width: number, mostLines: number): Glyph[] {
  const room = Math.max(width, joinGlyphs(glyphsOf(text)).width / mostLines);
  return pack(piecesOf(text, room), (piece) => piece.width, room).map((line) => {
    const { code, width: used } = joinGlyphs(line);
    return { code: code.trimEnd(), width: used };
  });
}
