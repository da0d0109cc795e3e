/** A character as pdflatex can set it with no package, and about how wide it is, in ems. */
export interface Glyph {
  code: string;
  width: number;
}

const pairs = (list: string, spell: (name: string) => string): [string, string][] =>
  list
    .trim()
    .split(/\s+/)
    .map((pair) => [pair[0], spell(pair.slice(1))]);

/**
 * What LaTeX has without a package. Greek letters that look like Latin ones are left out,
 * since two names would then look the same. Braces go by name, since BibTeX counts escaped ones.
 */
const SPELT = new Map<string, string>([
  ...[...'&%$#_'].map((sign): [string, string] => [sign, `\\${sign}`]),
  ['"', '\\texttt{\\char34}'],
  ['`', '\\textasciigrave{}'],
  ...pairs(
    `\\textbackslash {textbraceleft }textbraceright ~textasciitilde ^textasciicircum
    <textless >textgreater |textbar ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi ¡textexclamdown
    ¿textquestiondown –textendash —textemdash ‘textquoteleft ’textquoteright “textquotedblleft
    ”textquotedblright …dots §S ¶P £pounds €texteuro ©textcopyright ®textregistered
    ™texttrademark °textdegree µtextmu ²texttwosuperior ³textthreesuperior ½textonehalf`,
    (name) => `\\${name}{}`,
  ),
  ...pairs(
    `αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu
    ξxi πpi ρrho σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta
    ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega ±pm ×times ÷div ·cdot ∞infty ≤leq ≥geq ≠neq ≈approx
    →rightarrow ←leftarrow ↔leftrightarrow ↑uparrow ↓downarrow †dagger ‡ddagger ℓell`,
    (name) => `$\\${name}$`,
  ),
  ...pairs(
    'ąk{a} Ąk{A} ęk{e} Ęk{E} įk{i} ųk{u} ðdh þth ÞTH đdj ĐDJ ŋng «guillemotleft »guillemotright',
    (name) => `{\\fontencoding{T1}\\selectfont\\${name}}`,
  ),
  ['−', '$-$'],
]);

/** LaTeX's accent for each combining mark. */
const ACCENTS: Record<string, string | undefined> = {
  '\u0300': '`',
  '\u0301': "'",
  '\u0302': '^',
  '\u0303': '~',
  '\u0304': '=',
  '\u0306': 'u',
  '\u0307': '.',
  '\u0308': '"',
  '\u030a': 'r',
  '\u030b': 'H',
  '\u030c': 'v',
  '\u0323': 'd',
  '\u0327': 'c',
};
const BELOW = ['c', 'd'];

function widthOf(letter: string): number {
  if (/[ !'(),.:;I[\]fijlrt-]/.test(letter)) return 0.34;
  if (/[MWm]/.test(letter)) return 0.95;
  return /[a-z\d/*]/.test(letter) ? 0.52 : 0.76;
}

/** One character in the form that pdflatex can set, if there is one. */
function settable(character: string): Glyph | undefined {
  const [letter, ...marks] = character.normalize('NFD');
  const width = widthOf(letter);
  const spelt = SPELT.get(character);
  if (spelt) return { code: spelt, width };
  if (/^[ -~]$/.test(character)) return { code: character, width };
  const accent = marks.length === 1 && /[a-z]/i.test(letter) ? ACCENTS[marks[0]] : undefined;
  if (!accent) return undefined;
  const losesDot = /[ij]/.test(letter) && !BELOW.includes(accent);
  return { code: `{\\${accent}{${losesDot ? '\\' : ''}${letter}}}`, width };
}

/** The angle brackets cannot be typed in a name, since they would become code points themselves. */
function codePoint(character: string): Glyph {
  const digits = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return { code: `$\\langle$U+${digits}$\\rangle$`, width: 2.4 + 0.58 * digits.length };
}

const charactersOf = (text: string): string[] => [
  ...text.normalize('NFC').replace(/[\t\r\n\u2028\u2029]+/g, ' '),
];

/** Most characters of a large board are ASCII, so those are spelt once. */
const ASCII = Array.from({ length: 128 }, (_, point) => settable(String.fromCharCode(point)));
const glyphOf = (character: string): Glyph | undefined =>
  ASCII[character.charCodeAt(0)] ?? settable(character);

export const needsCodePoints = (text: string): boolean => !charactersOf(text).every(glyphOf);

export const glyphsOf = (text: string): Glyph[] =>
  charactersOf(text).map((character, at, all) => {
    const glyph = glyphOf(character) ?? codePoint(character);
    // TeX would join two hyphens into a dash, two apostrophes into a quote, and two spaces into one.
    const wouldJoin = character === all[at - 1] && "-' ".includes(character);
    return wouldJoin ? { ...glyph, code: `{}${glyph.code}` } : glyph;
  });
