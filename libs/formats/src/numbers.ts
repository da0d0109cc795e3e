const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/**
 * The finite number that a cell holds, or NaN. Unlike `Number`, it takes no empty cell, hexadecimal
 * or infinity.
 */
export function parseNumber(cell: string, decimalComma = false): number {
  let text = cell;
  if (!DECIMAL.test(text)) {
    text = text.normalize('NFKC').trim().replace('−', '-');
    if (decimalComma) text = text.replace(',', '.');
    if (!DECIMAL.test(text)) return NaN;
  }
  const value = Number(text);
  return Number.isFinite(value) ? value : NaN;
}
