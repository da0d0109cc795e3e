const ACCENTS = /[\u0300-\u036f]/g;
/** The same range for PostgreSQL, since a name may be stored with its accents apart. */
const ANY_ACCENTS = '[\\u0300-\\u036f]*';

/** Letters whose accent Unicode does not take apart, and that a keyboard may lack all the same. */
const STROKED: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', ħ: 'h' };

/** Latin, Greek and Cyrillic letters with accents all come before this code point. */
const END_OF_ACCENTED = 0x2000;

const cases = (sign: string): string[] =>
  [sign.toUpperCase().toLowerCase(), sign.toLowerCase(), sign.toUpperCase(), sign].filter(
    (one) => Array.from(one).length === 1,
  );

/** "É" gives "e". */
function plain(sign: string): string {
  const [letter = sign] = cases(sign.normalize('NFD').replace(ACCENTS, '').normalize());
  return STROKED[letter] ?? letter;
}

/** For each plain letter, all that stand for it. */
const spellings = new Map<string, string[]>();
for (let code = 1; code < END_OF_ACCENTED; code++) {
  const sign = String.fromCodePoint(code);
  spellings.set(plain(sign), [...(spellings.get(plain(sign)) ?? []), sign]);
}

const escaped = (sign: string): string =>
  `\\U${(sign.codePointAt(0) ?? 0).toString(16).padStart(8, '0')}`;

/**
 * A pattern for PostgreSQL's `~` that finds the text in any case, with or without accents.
 * PostgreSQL's own folding depends on the locale and may know only ASCII, and `unaccent` is an extension.
 */
export function searchPattern(search: string): string {
  return Array.from(search.normalize().replace(ACCENTS, ''), (sign) => {
    const signs = new Set([...cases(sign), ...(spellings.get(plain(sign)) ?? [])]);
    return `[${[...signs].map(escaped).join('')}]`;
  }).join(ANY_ACCENTS);
}
