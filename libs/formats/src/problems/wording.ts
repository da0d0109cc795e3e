const LONGEST_QUOTE = 60;
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** The text with control and invisible characters spelt out, safe for a terminal or a database. */
export function printable(text: string): string {
  return text.replace(INVISIBLE, (character) =>
    character === '\t' ? '\\t' : `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

/** A user's text as a message shows it: short, printable and in quotes. */
export function quote(text: string): string {
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return `"${printable(short)}"`;
}

/** `"a", "b" and 7 more`, where `total` counts the texts that were not kept too. */
export function quoteSome(texts: readonly string[], shown = 5, total = texts.length): string {
  const listed = texts.slice(0, shown).map(quote);
  const rest = total - listed.length;
  return listed.join(', ') + (rest > 0 ? ` and ${counted(rest)} more` : '');
}

/** `1,043 rows`, `1 row`, or the bare number. */
export function counted(count: number, noun?: string): string {
  const digits = String(count).replace(/\B(?=(\d{3})+$)/g, ',');
  return noun ? `${digits} ${noun}${count === 1 ? '' : 's'}` : digits;
}
