/**
 * What `numpy.save` writes: a header in Python's syntax, and then the values. It is read here because
 * npyjs takes no big-endian array, byte strings or records, and spreads all text into one call.
 */
import { checkRows } from '../bundles/bounded.js';
import { Budget } from '../bundles/budget.js';
import type { Limits } from '../limits.js';
import { InputError } from '../problems/problem.js';
import { counted } from '../problems/wording.js';
import { checkFields, columnarTable, VALUE_BYTES } from './columnar.js';
import { type NpyType, npyType } from './npy-types.js';
import type { Table } from './table.js';

export const NPY_MAGIC = '\x93NUMPY';
const MOST_COLUMNS = 16_384;
const MOST_HEADER_BYTES = 65_535;

/** One field of a record, as in `('id', '<i8')`. */
const FIELD = /\('([^'\\]*)', '([^']*)'\)/g;

const DAMAGED = 'This NumPy file is damaged or cut short. Write it again with `np.save`.';
const PICKLED =
  'This array holds pickled Python objects, which are not safe to read. Save ' +
  '`array.astype(str)` or `array.astype(float)`, or write lists of different lengths as JSON.';
const OTHER_TYPE =
  'This array holds values that are not numbers, booleans or strings. Convert them with ' +
  '`array.astype(float)` or `array.astype(str)`.';

type Refuse = (message: string, code?: string) => never;

interface Header {
  /** The type of the values, or of each field if they are records. */
  types: NpyType[];
  /** The names of the fields of records. */
  names?: string[];
  shape: number[];
  isColumnMajor: boolean;
  /** Where the values start. */
  start: number;
}

export const isNpy = (bytes: Buffer): boolean => bytes.toString('latin1', 0, 6) === NPY_MAGIC;

const refuser =
  (file: string): Refuse =>
  (message, code = 'bad-npy') => {
    throw new InputError({ code, file, message });
  };

export const npyShape = (file: string, bytes: Buffer): number[] =>
  readHeader(bytes, refuser(file)).shape;

/** A vector is one column, and a matrix has several. Only the fields of records give a header. */
export function readNpy(file: string, bytes: Buffer, limits: Limits): Table {
  const refuse: Refuse = refuser(file);
  const { types, names, shape, isColumnMajor, start } = readHeader(bytes, refuse);
  const [rows, across = 1] = shape;
  if (shape.length === 0 || shape.slice(names ? 1 : 2).some((length) => length !== 1)) {
    refuse(
      `This array has ${counted(shape.length, 'dimension')}. Save one with a row for each example.`,
    );
  }
  if (across > MOST_COLUMNS) {
    const message = `This array has over ${counted(MOST_COLUMNS, 'column')}. Save one with a row for each example.`;
    refuse(message, 'too-many-columns');
  }
  const fields = names ? types : new Array<NpyType>(across).fill(types[0]);
  const rowBytes = fields.reduce((sum, type) => sum + type.bytes, 0);
  const surplus = bytes.length - start - rows * rowBytes;
  if (surplus > 0 && isNpy(bytes.subarray(-surplus))) {
    refuse('This file holds several arrays. Join them with `np.concatenate`, and save that once.');
  }
  if (surplus !== 0) refuse(DAMAGED);
  checkRows(file, rows, limits.file);
  new Budget(limits).checkBytes(file, VALUE_BYTES * rows * fields.length);

  const view = new DataView(bytes.buffer, bytes.byteOffset + start, bytes.length - start);
  let offset = 0;
  const columns = fields.map((type, at) => {
    const [first, step] =
      isColumnMajor && !names ? [offset * rows, type.bytes] : [offset, rowBytes];
    offset += type.bytes;
    const values = Array.from({ length: rows }, (_, row) => type.read(view, first + row * step));
    if (values.includes(undefined)) {
      refuse('The text in this array is not Unicode. Decode it, and save an array of `str`.');
    }
    checkFields(file, values, limits);
    return { name: names?.[at] ?? '', values };
  });
  const table = columnarTable(file, columns, rows);
  return names ? table : { ...table, header: null };
}

function readHeader(bytes: Buffer, refuse: Refuse): Header {
  const version = bytes[6];
  if (bytes.length < 12 || version < 1 || version > 3) refuse(DAMAGED);
  const [from, length] = version === 1 ? [10, bytes.readUInt16LE(8)] : [12, bytes.readUInt32LE(8)];
  if (length > MOST_HEADER_BYTES) refuse(DAMAGED);
  const text = bytes.toString(version === 3 ? 'utf8' : 'latin1', from, from + length);
  const type = /'descr': ?('[^']*'|\[.*\])/.exec(text)?.[1];
  const order = /'fortran_order': ?(True|False)/.exec(text)?.[1];
  const shape = /'shape': ?\(([\dL, ]*)\)/.exec(text)?.[1];
  if (type === undefined || order === undefined || shape === undefined) refuse(DAMAGED);
  if (/'\|O\d*'/.test(type)) refuse(PICKLED);

  const fields = type.startsWith('[') ? [...type.matchAll(FIELD)] : undefined;
  if (fields && !/^\[[, ]*\]$/.test(type.replace(FIELD, ''))) refuse(OTHER_TYPE);
  const spellings = fields?.map((field) => field[2]) ?? [type.slice(1, -1)];
  return {
    types: spellings.map((spelling) => npyType(spelling) ?? refuse(OTHER_TYPE)),
    names: fields?.map((field) => field[1]),
    shape: (shape.match(/\d+/g) ?? []).map(Number),
    isColumnMajor: order === 'True',
    start: from + length,
  };
}
