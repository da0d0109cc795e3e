import { counted, Decimals, type Limits, ProblemList, quote, quoteSome } from '@holdout/formats';
import type { TaskManifest } from '../../model/index.js';
import { throwProblems } from '../../readers/refuse.js';
import { caseFolder, dot, type Embedding } from '../../readers/word-vectors.js';
import type { PairTable } from './pair-table.js';
import { type PairInputs, pairKey } from './read-gold.js';

/** A submitted score for each of the public pairs, joined by the words, which may be swapped. */
export function readPairScores(
  task: TaskManifest,
  { table, first, second, score, headerLine }: PairTable,
  limits: Limits,
): Float64Array {
  const { pairs } = task.inputs as PairInputs;
  const places = new Map(pairs.map((pair, place) => [pairKey(...pair), place]));
  const fold = caseFolder(task);
  const problems = new ProblemList(table.file, limits);
  const decimals = new Decimals();
  const values = new Float64Array(pairs.length);
  const lines = new Int32Array(pairs.length);
  table.forEachRow((cells, line) => {
    if (line === headerLine) return;
    const [a, b] = [first, second].map((column) => fold(cells[column].trim()));
    const place = places.get(pairKey(a, b)) ?? places.get(pairKey(b, a));
    const value = decimals.read(cells[score], line);
    if (place === undefined) {
      const message = (): string =>
        `${task.name} has no pair ${quoteSome([cells[first], cells[second]])}. Remove this row, or check that the file is for this task.`;
      return problems.addForRow('unknown-ids', line, message);
    }
    if (Number.isNaN(value)) {
      const message = (): string =>
        `${quote(cells[score])} is not a finite number. Write 0 for a pair with an unknown word.`;
      problems.addForRow('not-a-number', line, message);
    } else if (lines[place] > 0 && values[place] !== value) {
      const message = 'An earlier row gives this pair another score. Give each pair one.';
      problems.addForRow('repeated-ids', line, message);
    }
    values[place] = value;
    lines[place] = line;
  }, problems);
  decimals.finish(problems);

  const missing = pairs.filter((_, place) => lines[place] === 0).map((pair) => pair.join(' '));
  if (missing.length > 0) {
    const message = `There is no score for ${counted(missing.length)} of ${task.name}'s ${counted(pairs.length, 'pair')}: ${quoteSome(missing)}. Every pair needs one: write 0 if a word is unknown.`;
    problems.addForFile('missing-ids', message);
  }
  throwProblems(problems, table);
  return values;
}

/** The cosine of each of the public pairs: 0 for a zero vector, and NaN if a word is unknown. */
export function cosines(task: TaskManifest, embedding: Embedding): Float64Array {
  return Float64Array.from((task.inputs as PairInputs).pairs, (pair) => {
    const [a, b] = pair.map((word) => embedding.rows.get(word));
    if (a === undefined || b === undefined) return NaN;
    return dot(embedding, a, b) / Math.sqrt(dot(embedding, a, a) * dot(embedding, b, b)) || 0;
  });
}
