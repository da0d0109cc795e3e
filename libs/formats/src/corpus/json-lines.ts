import { isUtf8 } from 'node:buffer';
import { quote, quoteSome } from '../problems/wording.js';
import { type ChunkReader, type FileOutput, LINE_FEED } from './corpus.js';

const LONGEST_LINE_MIB = 64;

type Fault = [code: string, message: () => string];

const TOO_LONG: Fault = [
  'line-too-long',
  () => `This line is over ${LONGEST_LINE_MIB} MiB. Write one document a line.`,
];
const NOT_UTF8: Fault = ['bad-encoding', () => 'This line is not UTF-8. Save the file as UTF-8.'];
const NOT_JSON: Fault = [
  'bad-json',
  () => 'This line is not a JSON object. JSON Lines has one whole object on each line.',
];

/** Each line is a document, whose text is in `field`. */
export function jsonLinesReader(output: FileOutput, field: string): ChunkReader {
  let parts: Buffer[] = [];
  let size = 0;
  let line = 0;
  const isTooLong = (): boolean => size > LONGEST_LINE_MIB * 2 ** 20;

  function hold(part: Buffer): void {
    size += part.length;
    if (isTooLong()) parts = [];
    else if (part.length > 0) parts.push(part);
  }

  function endLine(): void {
    line++;
    const bytes = parts.length === 1 ? parts[0] : Buffer.concat(parts);
    // `trim` also drops the byte-order marks of files that were joined.
    const record = bytes.toString().trim();
    if (record !== '' || isTooLong()) {
      const text = isTooLong() ? TOO_LONG : isUtf8(bytes) ? textOf(record, field) : NOT_UTF8;
      const readable = typeof text === 'string';
      output.passage({ line, text: readable ? text : '', continues: false, record }, readable);
      if (!readable) output.badLine(text[0], line, text[1]);
    }
    parts = [];
    size = 0;
  }

  return {
    write(chunk) {
      let start = 0;
      for (let end; (end = chunk.indexOf(LINE_FEED, start)) >= 0; start = end + 1) {
        hold(chunk.subarray(start, end));
        endLine();
      }
      hold(chunk.subarray(start));
    },
    end() {
      if (size > 0) endLine();
      output.done(line);
    },
  };
}

function textOf(record: string, field: string): string | Fault {
  if (!record.startsWith('{')) return NOT_JSON;
  let object: Record<string, unknown>;
  try {
    object = JSON.parse(record) as Record<string, unknown>;
  } catch {
    return NOT_JSON;
  }
  const value = object[field];
  if (typeof value === 'string') return value;
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) {
    return value.join('\n');
  }
  return [
    'missing-field',
    () =>
      `This record has no text in ${quote(field)}. Its keys are ` +
      `${quoteSome(Object.keys(object), 20) || 'none'}. Name the one that has the text with --field.`,
  ];
}
