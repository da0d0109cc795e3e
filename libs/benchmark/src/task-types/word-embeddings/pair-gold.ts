import { Decimals, InputError, type Limits, ProblemList, type Source } from '@holdout/formats';
import type { TaskDefinition } from '../../definition/definition.js';
import { load } from '../plain-files/plain-lines.js';
import { cleanCluster, clusterColumn, lacksCluster } from '../cells/clusters.js';
import type { ImportedGold } from '../task-type.js';
import { openPairs } from './pair-table.js';
import { warnOfSkipped } from './skipped-lines.js';
import { foldOf } from './vocabulary.js';

/** Public: each pair once, folded and sorted, since data sets are often sorted by their scores. */
export interface PairInputs {
  pairs: [string, string][];
}

/** In the gold file's order. */
export interface PairGold {
  scores: number[];
  /** Each row's place among the public pairs. A pair may have several rows. */
  places: number[];
}

export const pairKey = (first: string, second: string): string => JSON.stringify([first, second]);

export async function readPairGold(
  task: TaskDefinition,
  source: Source,
  limits: Limits,
): Promise<ImportedGold<PairGold>> {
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
  const problems = new ProblemList(file, limits);
  const fold = foldOf(task);
  const decimals = new Decimals();
  const keys: string[] = [];
  const scores: number[] = [];
  const skipped: number[] = [];
  const ragged = new ProblemList(file, { ...limits, problemsPerFile: Infinity });
  table.forEachRow((cells, line) => {
    if (line === headerLine) return;
    const [a, b] = [first, second].map((column) => fold(cells[column].trim()));
    const value = decimals.read(cells[score], line);
    if (a === '' || b === '' || Number.isNaN(value)) {
      skipped.push(line);
    } else {
      keys.push(pairKey(a, b));
      scores.push(value);
      if (cluster === undefined) return;
      clusters.push(cleanCluster(cells[cluster]));
      if (clusters.at(-1) === '')
        problems.addForRow('missing-cluster', line, lacksCluster('This pair'));
    }
  }, ragged);
  for (const { line = 0 } of ragged.toArray()) skipped.push(line);

  decimals.finish(problems);
  if (scores.every((value) => value === scores[0])) {
    const message =
      'No two pairs have different scores, so no correlation is defined. Check that each line holds two words and a score.';
    problems.addForFile('constant-gold', message);
  }
  if (!problems.isEmpty) throw new InputError(problems.toArray());

  const sorted = [...new Set(keys)].sort();
  const placeOf = new Map(sorted.map((key, place) => [key, place]));
  const inputs: PairInputs = { pairs: sorted.map((key) => JSON.parse(key) as [string, string]) };
  return {
    size: scores.length,
    ids: null,
    inputs,
    gold: { scores, places: keys.map((key) => placeOf.get(key) ?? 0) },
    ...(cluster !== undefined && { clusters }),
    warnings: warnOfSkipped(file, skipped, 'two words and a score'),
  };
}
