/** Numbers as people write them in English. */

const DECIMAL = '(?:(?:\\d{1,3}(?:,\\d{3})+(?!\\d)|\\d+)(?:\\.\\d+)?|(?<![\\w.])\\.\\d+)';
const MINUS = '(?<![\\w)])[-−]';

/** A number within a text. The dash of `3-5` is no sign, and the full stop of `5.` no point. */
export const NUMBER = `(?:${MINUS})?[$€£¥]?${DECIMAL}(?:[eE][-+]?\\d+|/\\d+(?![.,]?\\d))?`;

const WHOLE_TEXT =
  /^([-+]?)[$€£¥]? ?(-?)(\d{1,3}(?:,\d{3})+|\d*)(?:\.(\d+))?(?:e([-+]?\d{1,4})|\/(\d{1,15}))? ?[%$€£¥]?\.?$/i;

/**
 * The value of a text that is one number, spelt so that equal values are equal texts. It keeps every
 * digit, since a double would take two long integers for one. Null if the text is anything else.
 */
export function numberKey(text: string): string | null {
  const parts = WHOLE_TEXT.exec(text.normalize('NFKC').replaceAll('−', '-').trim());
  if (!parts) return null;
  const [, sign, innerSign, whole, fraction = '', exponent = '0', divisor = ''] = parts;
  const digits = whole.replaceAll(',', '') + fraction;
  if (digits === '' || (sign && innerSign)) return null;
  const minus = sign === '-' || innerSign ? '-' : '';
  const power = Number(exponent) - fraction.length;
  if (divisor) return numberKey(`${minus}${Number(`${digits}e${power}`) / Number(divisor)}`);

  const start = digits.search(/[1-9]/);
  if (start < 0) return '0';
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return `${minus}${digits.slice(start, end)}e${power + digits.length - end}`;
}
