const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const FULL_WIDTH = /[\uff01-\uff5e]/g;
const [MINUS, POINT, ZERO] = [0x2d, 0x2e, 0x30];
/** A whole number of so many digits is exact as a float, and so is that power of ten. */
const EXACT_DIGITS = 15;

/**
 * The finite number that a cell holds, or NaN. Unlike `Number`, it takes no empty cell, hexadecimal
 * or infinity.
 */
export function parseNumber(cell: string, decimalComma = false): number {
  const short = shortDecimal(cell);
  if (!Number.isNaN(short)) return short;
  let text = cell;
  if (!DECIMAL.test(text)) {
    text = text
      .replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'))
      .trim()
      .replace('−', '-');
    if (decimalComma) text = text.replace(',', '.');
    if (!DECIMAL.test(text)) return NaN;
  }
  const value = Number(text);
  return Number.isFinite(value) ? value : NaN;
}

/**
 * A number such as -12.5, several times as fast as `Number` reads it, or NaN for any other form. The
 * two agree to the bit, since a division of exact numbers is rounded only once.
 */
function shortDecimal(cell: string): number {
  const start = cell.charCodeAt(0) === MINUS ? 1 : 0;
  if (cell.length - start > EXACT_DIGITS) return NaN;
  let digits = 0;
  let divisor = 1;
  let hasPoint = false;
  for (let at = start; at < cell.length; at++) {
    const code = cell.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) {
      digits = digits * 10 + (code - ZERO);
      if (hasPoint) divisor *= 10;
    } else if (code === POINT && at > start && !hasPoint) {
      hasPoint = true;
    } else {
      return NaN;
    }
  }
  return cell.length > start ? (start > 0 ? -digits : digits) / divisor : NaN;
}
