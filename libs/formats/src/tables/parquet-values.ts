/** Spells Parquet's dates and decimals as the same table's CSV would. */
import type { SchemaElement } from 'hyparquet';

const DAY = 86_400_000;
/** A float holds any decimal of up to this many digits. */
const EXACT_DIGITS = 15;
/** The digits of Arrow's widest decimal. */
const MOST_DIGITS = 76;

/**
 * The library turns decimals into floats, which would round long ids. This unmarks the columns
 * that are at risk, so that they arrive as stored, and returns their scales.
 */
export function keepDecimalsExact(elements: SchemaElement[]): Map<SchemaElement, number> {
  const long = elements.filter(
    ({ converted_type: meaning, precision = 0, scale = 0, type }) =>
      meaning === 'DECIMAL' &&
      precision > EXACT_DIGITS &&
      scale <= MOST_DIGITS &&
      type !== 'BYTE_ARRAY',
  );
  for (const element of long) element.converted_type = undefined;
  return new Map(long.map((element) => [element, element.scale ?? 0]));
}

/** A decimal is stored as a whole number, or as its bytes in two's complement. */
export function spellDecimal(stored: unknown, scale: number): unknown {
  const whole =
    stored instanceof Uint8Array
      ? BigInt.asIntN(8 * stored.length, BigInt(`0x${Buffer.from(stored).toString('hex')}`))
      : stored;
  if (typeof whole !== 'bigint') return whole;
  const digits = String(whole < 0 ? -whole : whole).padStart(scale + 1, '0');
  const point = digits.length - scale;
  const fraction = digits.slice(point).replace(/0+$/, '');
  return `${whole < 0 ? '-' : ''}${digits.slice(0, point)}${fraction && '.'}${fraction}`;
}

/** ISO 8601. A column with only midnights holds days: that is how pandas stores them. */
export function spellDates(values: unknown[]): unknown[] {
  if (!values.some((value) => value instanceof Date)) return values;
  const hasTimes = values.some((value) => value instanceof Date && value.getTime() % DAY !== 0);
  return values.map((value) => {
    if (!(value instanceof Date)) return value;
    if (Number.isNaN(value.getTime())) return null;
    return hasTimes ? value.toISOString() : value.toISOString().split('T')[0];
  });
}
