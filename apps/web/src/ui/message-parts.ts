export type Part = string | { code: string } | { at: string; seconds: boolean };

/** A user's text, which the server puts in double quotes. It stays as it is. */
const QUOTED = /"[^"]*"/;
const FOR_A_TERMINAL = / \(in a terminal: [^)]*\)/;
const CODE = /`[^`]+`/;
/** With milliseconds, as the server writes a time. An example of what to type has none. */
const TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z/;

const SPECIAL = new RegExp(
  `(${[QUOTED, FOR_A_TERMINAL, CODE, TIME].map(({ source }) => source).join('|')})`,
);

const minuteOf = (at: string): string => at.slice(0, 'YYYY-MM-DDThh:mm'.length);

/** Splits a message into text, code and times, and leaves out "(in a terminal: …)". */
export function partsOf(message: string): Part[] {
  const pieces = message.split(SPECIAL);
  const isSpecial = (at: number): boolean => at % 2 === 1;
  const times = pieces.filter((piece, at) => isSpecial(at) && /^\d/.test(piece));
  // Without seconds, a submission that is just late would seem to have come at the deadline.
  const seconds = new Set(times.map(minuteOf)).size < new Set(times).size;
  return pieces.flatMap((piece, at): Part[] => {
    if (!isSpecial(at) || piece.startsWith('"')) return [piece];
    if (piece.startsWith('`')) return [{ code: piece.slice(1, -1) }];
    return times.includes(piece) ? [{ at: piece, seconds }] : [];
  });
}
