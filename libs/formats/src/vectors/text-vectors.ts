import { InputError } from '../problems/problem.js';
import { ProblemList } from '../problems/problem-list.js';
import { counted, quote } from '../problems/wording.js';
import { refuseLongLine } from '../text/lines.js';
import { TextRow } from './text-row.js';
import { LINE_FEED, lineEnd, type VectorRows, type WordVectors } from './vectors.js';

/** word2vec's text format, or GloVe's, which lacks the header. */
export function readTextVectors(rows: VectorRows): WordVectors {
  const { file, bytes, start, dimensions, declared, wanted, limits } = rows;
  const problems = new ProblemList(file, limits);
  const values = new Float32Array(room(rows) * dimensions);
  const lines = new Map<string, number>();
  const row = new TextRow(bytes);
  let line = bytes.subarray(0, start).filter((byte) => byte === LINE_FEED).length;
  let count = 0;
  let at = start;
  for (let end: number; at < bytes.length && count < wanted; at = end + 1) {
    end = lineEnd(bytes, at);
    line++;
    if (end - at > limits.fieldBytes) refuseLongLine(file, line);
    row.read(at, end, values.subarray(count * dimensions, (count + 1) * dimensions));
    if (row.word === '' && row.count === 0) continue;
    count++;
    const earlier = lines.get(row.word);
    if (row.count !== dimensions || !row.isNumeric) {
      const message = `This line must hold a word and ${dimensions} finite numbers. Look for a missing value, a nan or an inf.`;
      problems.addForRow('bad-vector', line, message);
    } else if (earlier !== undefined) {
      const message = `Line ${earlier} has ${quote(row.word)} too. Give each word one vector.`;
      problems.addForRow('repeated-word', line, message);
    } else {
      lines.set(row.word, line);
    }
  }

  if (declared !== undefined && count < wanted) {
    const message = `The header promises ${counted(declared, 'word')}, but the file ends after ${counted(count)}. Copy it again, or correct the header.`;
    problems.addForFile('truncated-file', message);
  }
  if (!problems.isEmpty) throw new InputError(problems.toArray());
  const warnings = row.decoder.warnings(file);
  const goesOn = /\S/.test(bytes.toString('latin1', at, at + 4096));
  if (count === declared && goesOn) {
    const message = `The header says ${counted(count, 'word')}, so the lines from here on are ignored. Correct the header to use them.`;
    warnings.push({ code: 'extra-vectors', file, line: line + 1, message });
  }
  const words = [...lines.keys()];
  const isCut = goesOn && count !== declared;
  return { words, dimensions, values: values.subarray(0, count * dimensions), isCut, warnings };
}

/** Counts the lines long enough for a vector, so that a false header cannot force a large allocation. */
function room({ bytes, start, dimensions, wanted }: VectorRows): number {
  let rows = 0;
  for (let at = start, end: number; at < bytes.length && rows < wanted; at = end + 1) {
    end = lineEnd(bytes, at);
    if (end - at >= 2 * dimensions) rows++;
  }
  return rows;
}
