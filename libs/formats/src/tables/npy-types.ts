/** The types of the values in a NumPy array, which its header spells as `<i8` or `|S12`. */
import { isUtf8 } from 'node:buffer';

export interface NpyType {
  bytes: number;
  /** Undefined for text that is not Unicode. */
  read: (view: DataView, at: number) => unknown;
}

type ReadNumber = (view: DataView, at: number, isLittleEndian: boolean) => unknown;

const NUMBERS: Record<string, ReadNumber | undefined> = {
  b1: (view, at) => view.getUint8(at) !== 0,
  i1: (view, at) => view.getInt8(at),
  i2: (view, at, little) => view.getInt16(at, little),
  i4: (view, at, little) => view.getInt32(at, little),
  i8: (view, at, little) => view.getBigInt64(at, little),
  u1: (view, at) => view.getUint8(at),
  u2: (view, at, little) => view.getUint16(at, little),
  u4: (view, at, little) => view.getUint32(at, little),
  u8: (view, at, little) => view.getBigUint64(at, little),
  f2: (view, at, little) => halfFloat(view.getUint16(at, little)),
  f4: (view, at, little) => view.getFloat32(at, little),
  f8: (view, at, little) => view.getFloat64(at, little),
};

/** Undefined for a type that is no number, boolean or string. */
export function npyType(spelling: string): NpyType | undefined {
  const [, order, kind, digits] = /^([<>|])([biufUS])([1-9]\d*)$/.exec(spelling) ?? [];
  const [size, little] = [Number(digits), order !== '>'];
  if (kind === 'U') return { bytes: 4 * size, read: (view, at) => utf32(view, at, size, little) };
  if (kind === 'S') return { bytes: size, read: (view, at) => utf8(view, at, size) };
  const read = NUMBERS[`${kind}${size}`];
  return read && { bytes: size, read: (view, at) => read(view, at, little) };
}

/** IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction. */
function halfFloat(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction === 0 ? sign * Infinity : NaN;
  return sign * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

/** Strings are padded to one length with zeros. */
function utf32(view: DataView, at: number, length: number, little: boolean): string | undefined {
  let end = at + 4 * length;
  while (end > at && view.getUint32(end - 4) === 0) end -= 4;
  let text = '';
  for (let next = at; next < end; next += 4) {
    const point = view.getUint32(next, little);
    if (point > 0x10ffff) return undefined;
    text += String.fromCodePoint(point);
  }
  return text;
}

function utf8(view: DataView, at: number, length: number): string | undefined {
  const padded = Buffer.from(view.buffer, view.byteOffset + at, length);
  const bytes = padded.subarray(0, padded.findLastIndex((byte) => byte !== 0) + 1);
  return isUtf8(bytes) ? bytes.toString() : undefined;
}
