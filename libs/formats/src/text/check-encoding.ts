import { isUtf8 } from 'node:buffer';
import { InputError, type Problem } from '../problems/problem.js';
import { binaryKindOf } from './decode-text.js';
import { isWide, sniffEncoding } from './encoding.js';

const FIX = 'Save it as UTF-8: in Python, `open(path, "w", encoding="utf-8")`.';
const LINE_FEED = 0x0a;

/** Says how bytes that are not UTF-8 were read. `subject` begins the sentence: "This file is". */
export const encodingAssumed = (file: string, subject: string): Problem => ({
  code: 'encoding-assumed',
  file,
  message:
    `${subject} not UTF-8, so the text was read as Windows-1252, which fits only Western European ` +
    `languages and garbles any other. ${FIX}`,
});

/** How `decodeText` reads a text file that is not Unicode. Undefined for any other file. */
export function describeEncoding(bytes: Buffer, file: string): Problem | undefined {
  if (!isOtherText(bytes)) return undefined;
  const line = firstBrokenLine(bytes);
  if (!sniffEncoding(bytes)) return { ...encodingAssumed(file, 'This file is'), line };
  const message = `This file is marked as UTF-8, but has other bytes, which were read as "\ufffd". ${FIX}`;
  return { code: 'encoding-assumed', file, line, message };
}

/** Refuses a file of running text that is plainly neither Unicode nor Windows-1252. */
export function checkEncoding(bytes: Buffer, file: string): void {
  if (!isOtherText(bytes)) return;
  const asUtf8 = bytes.toString();
  let broken = 0;
  let whole = 0;
  for (let at = 0; at < asUtf8.length; at++) {
    const unit = asUtf8.charCodeAt(at);
    if (unit === 0xfffd) broken++;
    else if (unit > 0x7f) whole++;
  }
  const isOtherScript = broken > asUtf8.length / 4;
  if (!isOtherScript && whole < broken) return;
  const cause = isOtherScript
    ? 'This file is in a legacy encoding, such as GBK, Shift JIS or Windows-1251.'
    : 'This file is partly UTF-8, but this line has a broken character or another encoding.';
  const line = firstBrokenLine(bytes);
  throw new InputError({ code: 'bad-encoding', file, line, message: `${cause} ${FIX}` });
}

/** Whether the bytes are text, but not Unicode. */
function isOtherText(bytes: Buffer): boolean {
  return !(isUtf8(bytes) || isWide(bytes) || bytes.includes(0) || binaryKindOf(bytes));
}

function firstBrokenLine(bytes: Buffer): number {
  for (let line = 1, at = 0; ; line++) {
    const end = bytes.indexOf(LINE_FEED, at);
    if (end < 0 || !isUtf8(bytes.subarray(at, end))) return line;
    at = end + 1;
  }
}
