/** Refuses a file that holds far more than its task could, as soon as unpacking it shows that. */
import type { FileBounds } from '../limits.js';
import { counted } from '../problems/wording.js';
import type { Source, Watch } from '../source.js';
import { binaryKindOf } from '../text/decode-text.js';
import { isWide, SAMPLE_BYTES, sniffEncoding, transcoder } from '../text/encoding.js';
import { mostRowsIn, RowCounter } from '../text/row-counter.js';
import { inMib } from './budget.js';
import { refusal } from './refusals.js';

/** How much of a file `mayBeLarger` is shown, and how much is counted between two checks. */
const STEP_BYTES = 1024 * 1024;
/** JSON may stand in a Markdown code fence. */
const JSON_START = /^\s*(```\w*\s*)?[[{]/;

/** The same file, but reading it fails if it is past the bounds. */
export function bounded(source: Source, bounds: FileBounds): Source {
  return {
    name: source.name,
    async read() {
      const meter = new Meter(source.name, bounds);
      const content = await source.read((piece, size) => meter.add(piece, size));
      for (let at = meter.bytes; at < content.length; at += STEP_BYTES) {
        meter.add(content.subarray(at, at + STEP_BYTES), content.length);
      }
      return content;
    },
  };
}

export function checkRows(file: string, rows: number, bounds?: FileBounds): void {
  if (!bounds || rows <= bounds.rows) return;
  throw refusal(
    'task-size-limit',
    file,
    `This file has over ${counted(bounds.rows, 'row')}, the limit for ${taskOf(bounds)}. Check that ` +
      'it is the right file, and that the program which wrote it did not repeat rows or empty lines.',
  );
}

const taskOf = ({ examples }: FileBounds): string => `a task of ${counted(examples, 'example')}`;

/** Holds a file's pieces to its bounds. */
class Meter {
  bytes = 0;
  /** The first pieces wait here, so that a file too small to pass any bound is never looked at. */
  private readonly waiting: Buffer[] = [];
  private start?: Buffer;
  private checkText?: Watch;
  private mayBeLarger?: boolean;

  constructor(
    private readonly file: string,
    private readonly bounds: FileBounds,
  ) {}

  add(piece: Buffer, size = 0): void {
    const { file, bounds, waiting } = this;
    this.bytes += piece.length;
    waiting.push(piece);
    if (this.bytes <= Math.min(bounds.rows, bounds.lineBytes, bounds.bytes)) return;

    this.start ??= Buffer.concat(waiting, Math.min(this.bytes, STEP_BYTES));
    this.checkText ??= textChecker(file, this.start, bounds);
    for (const one of waiting.splice(0)) this.checkText(one);

    if (Math.max(this.bytes, size) <= bounds.bytes) return;
    this.mayBeLarger ??= bounds.mayBeLarger?.(this.start, file);
    if (this.mayBeLarger) return;
    const message =
      `This file holds over ${inMib(bounds.bytes)}, the limit for ${taskOf(bounds)}. ` +
      'Check that it is the right file, and leave out unused columns.';
    throw refusal('task-size-limit', file, message);
  }
}

/** Checks the rows and lines of a file that starts so. The reader of a binary table checks its own rows. */
function textChecker(file: string, start: Buffer, bounds: FileBounds): Watch {
  if (binaryKindOf(start)) return () => undefined;
  const wide = isWide(start) ? sniffEncoding(start) : undefined;
  const converter = (): ((piece: Buffer) => Buffer) => (wide ? transcoder(wide) : (same) => same);
  const isJson = JSON_START.test(converter()(start.subarray(0, SAMPLE_BYTES)).toString());
  const [toUtf8, counter] = [converter(), new RowCounter(isJson, bounds.lineBytes)];
  // Most files have too few line ends and bytes to pass a bound, and are spared the exact count.
  const uncounted: Buffer[] = [];
  let [mostRows, bytes] = [0, 0];
  const mayBeOver = (): boolean => mostRows > bounds.rows || bytes > bounds.lineBytes;

  return (piece) => {
    const text = toUtf8(piece);
    uncounted.push(text);
    bytes += text.length;
    if (!mayBeOver()) mostRows += mostRowsIn(text, isJson);
    if (!mayBeOver()) return;

    for (const one of uncounted.splice(0)) counter.add(one);
    checkRows(file, counter.rows, bounds);
    if (counter.longest <= bounds.lineBytes) return;
    const message =
      `A line or value of this file is over the limit of ${inMib(bounds.lineBytes)}. ` +
      'Check that it is the right file, and that it has its line ends.';
    throw refusal('task-size-limit', file, message);
  };
}
