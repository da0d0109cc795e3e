import { InputError } from '../problems/problem.js';
import { counted, quote } from '../problems/wording.js';
import { LINE_FEED, SPACE, type VectorRows, WordDecoder, type WordVectors } from './vectors.js';

const FLOAT_BYTES = 4;
const LONGEST_WORD = 4096;
const LAYOUT = "Write word2vec's binary format, with 32-bit floats, and copy it as binary.";

/** word2vec's binary format: each word, a space, and its values as little-endian floats. */
export function readBinaryVectors(rows: VectorRows): WordVectors {
  const { file, bytes, start, dimensions, declared = 0, wanted } = rows;
  const refuse = (code: string, message: string): never => {
    throw new InputError({ code, file, message });
  };
  const rowBytes = dimensions * FLOAT_BYTES;
  const room = Math.min(wanted, Math.floor(bytes.length / rowBytes));
  const values = new Float32Array(room * dimensions);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const words = new Set<string>();
  const decoder = new WordDecoder();
  let at = start;
  for (let row = 0; row < wanted; row++) {
    while (bytes[at] === LINE_FEED) at++;
    const space = bytes.indexOf(SPACE, at);
    if (space < 0 || space + rowBytes >= bytes.length) {
      const message = `The header promises ${counted(declared, 'word')}, but the file ends after ${counted(row)}. Copy it again.`;
      refuse('truncated-file', message);
    }
    const spelling = bytes.subarray(at, space);
    if (spelling.length > LONGEST_WORD || spelling.includes(0) || spelling.includes(LINE_FEED)) {
      refuse('bad-vector', `Entry ${counted(row + 1)} does not start with a word. ${LAYOUT}`);
    }
    const word = decoder.decode(spelling);
    if (words.has(word)) {
      refuse('repeated-word', `This file has ${quote(word)} twice. Give each word one vector.`);
    }
    words.add(word);
    at = space + 1;
    for (let i = 0; i < dimensions; i++, at += FLOAT_BYTES) {
      const value = view.getFloat32(at, true);
      if (!Number.isFinite(value)) {
        refuse('bad-vector', `The vector of ${quote(word)} holds a nan or an inf. ${LAYOUT}`);
      }
      values[row * dimensions + i] = value;
    }
  }
  // Nothing marks the end of a row, so bytes left over may mean that every row was misread.
  if (words.size === declared && bytes.subarray(at).some((byte) => byte !== LINE_FEED)) {
    refuse(
      'bad-vector',
      `The file goes on after the header's ${counted(declared, 'word')}. ${LAYOUT}`,
    );
  }
  const warnings = decoder.warnings(file);
  return { words: [...words], dimensions, values, isCut: wanted < declared, warnings };
}
