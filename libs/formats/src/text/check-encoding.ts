import { isUtf8 } from 'node:buffer';
import { InputError, type Problem } from '../problems/problem.js';
import { isWide } from './encoding.js';

/**
 * Bytes that are not UTF-8 are decoded as Windows-1252. A wrong guess shows in labels, but in free
 * text it would only lower the score. So this refuses what is plainly something else, and warns of
 * the rest.
 */
export function checkEncoding(bytes: Buffer, file: string): Problem[] {
  // `decodeText` has a better message for a file with a NUL byte.
  if (isUtf8(bytes) || isWide(bytes) || bytes.includes(0)) return [];
  const asUtf8 = bytes.toString();
  let broken = 0;
  let whole = 0;
  for (let at = 0; at < asUtf8.length; at++) {
    const unit = asUtf8.charCodeAt(at);
    if (unit === 0xfffd) broken++;
    else if (unit > 0x7f) whole++;
  }
  const line = asUtf8.slice(0, asUtf8.indexOf('\ufffd')).split('\n').length;
  const fix = 'Save it as UTF-8: in Python, `open(path, "w", encoding="utf-8")`.';
  const isOtherScript = broken > asUtf8.length / 4;
  if (isOtherScript || whole >= broken) {
    const cause = isOtherScript
      ? 'This file is in a legacy encoding, such as GBK, Shift JIS or Windows-1251.'
      : 'This file is partly UTF-8, but this line has a broken character or another encoding.';
    throw new InputError({ code: 'bad-encoding', file, line, message: `${cause} ${fix}` });
  }
  const message = `This file is not UTF-8, so it was read as Windows-1252, which fits only Western European languages. ${fix}`;
  return [{ code: 'encoding-assumed', file, line, message }];
}
