const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const FULL_WIDTH = /[\uff01-\uff5e]/g;

/**
 * The finite number that a cell holds, or NaN. Unlike `Number`, it takes no empty cell, hexadecimal
 * or infinity.
 */
export function parseNumber(cell: string, decimalComma = false): number {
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
