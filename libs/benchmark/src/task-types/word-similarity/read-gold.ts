import { Decimals, InputError, ProblemList } from '@holdout/formats';
import {
  type GoldRequest,
  type ImportedGold,
  positionsIn,
  type SliceCells,
  withGold,
} from '../../model/index.js';
import { clusterColumn, readCluster } from '../../readers/clusters.js';
import { readsLikeGold } from '../../readers/examples/table-rows.js';
import { load } from '../../readers/files.js';
import { throwProblems } from '../../readers/refuse.js';
import { sliceReader } from '../../readers/slices.js';
import { caseFolder, warnOfSkipped } from '../../readers/word-vectors.js';
import { openPairs } from './pair-table.js';

/** The manifest's `inputs`: each pair once. They are sorted, since a file's order often follows the scores. */
export interface PairInputs {
  pairs: [string, string][];
}

/** The scores, in the gold file's order. */
export interface PairGold {
  scores: number[];
  /** Each row's place among the public pairs. A pair may have several rows. */
  places: number[];
}

/** A first row with such a score may be a pair and no header, so it is reported as skipped. */
const SPOILT_SCORE = /(^|\s)-?\d+([.,]\d+)?(\s|$)|^\s*(-?\d|(n\/?a|null|none)\s*$)/i;

export const pairKey = (first: string, second: string): string => JSON.stringify([first, second]);

export async function readPairGold(request: GoldRequest): Promise<ImportedGold<PairGold>> {
  const { task, source, limits } = request;
  const file = source.name;
  const pairs = await openPairs(await load(source), limits, task.gold.columns.label);
  if (!pairs) {
    const message =
      'Each line must hold two words and a score. With more columns, name them `word1`, `word2` and `score`.';
    throw new InputError({ code: 'missing-column', file, message });
  }
  const { table, first, second, score, headerLine } = pairs;
  const cluster = clusterColumn(table, task.gold, score);
  const clusters: string[] = [];
  const slicesOf = sliceReader(table, task.gold, { label: score });
  const slices: SliceCells[] = [];
  const problems = new ProblemList(file, limits);
  const fold = caseFolder(task);
  const decimals = new Decimals();
  const keys: string[] = [];
  const scores: number[] = [];
  const skipped: number[] = [];
  const ragged = new ProblemList(file, { ...limits, problemsPerFile: Infinity });
  table.forEachRow((cells, line) => {
    if (line === headerLine && !SPOILT_SCORE.test(cells[score])) return;
    const [a, b] = [first, second].map((column) => fold(cells[column].trim()));
    const value = decimals.read(cells[score], line);
    if (a === '' || b === '' || Number.isNaN(value)) {
      skipped.push(line);
    } else {
      keys.push(pairKey(a, b));
      scores.push(value);
      if (cluster !== undefined) clusters.push(readCluster(cells[cluster], line, 'pair', problems));
      if (slicesOf) slices.push(slicesOf(cells));
    }
  }, ragged);
  for (const { line = 0 } of ragged.toArray()) skipped.push(line);

  decimals.finish(problems);
  if (scores.every((value) => value === scores[0])) {
    const message =
      'No two pairs have different scores, so no correlation is defined. Check that each line holds two words and a score.';
    problems.addForFile('constant-gold', message);
  }
  throwProblems(problems);

  const sorted = [...new Set(keys)].sort();
  const inputs: PairInputs = { pairs: sorted.map((key) => JSON.parse(key) as [string, string]) };
  return {
    size: scores.length,
    ids: null,
    inputs,
    gold: { scores, places: positionsIn(sorted, keys) },
    ...(cluster !== undefined && { clusters }),
    slices,
    warnings: warnOfSkipped(file, skipped, 'two words and a score'),
  };
}

export const pairText = readsLikeGold(
  { fieldNames: ['word1', 'word2'], labelKind: 'number', symmetric: true },
  async (request) => {
    const columns = { label: request.task.gold.columns.label };
    const { gold, inputs, warnings } = await readPairGold(withGold(request, { columns }));
    const { pairs } = inputs as PairInputs;
    const rows = gold.places.map((place, row) => ({
      fields: pairs[place],
      label: String(gold.scores[row]),
    }));
    return { rows, warnings };
  },
);
