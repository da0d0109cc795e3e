import { counted, InputError, type Problem, quoteSome } from '@holdout/formats';
import type { Metric } from '@holdout/metrics';
import {
  type CheckedRun,
  constantPredictions,
  firstFindings,
  idOf,
  type TaskManifest,
  type TaskType,
} from '../../model/index.js';
import { columnName } from '../../readers/column-doubts.js';
import { load } from '../../readers/files.js';
import { fingerprintOf } from '../../readers/fingerprint.js';
import { numberFindings } from '../../readers/number-findings.js';
import { sampleTable } from '../../readers/sample-file.js';
import { numberFormat } from '../../readers/tables/number-cells.js';
import { readPredictionRows } from '../../readers/tables/read-predictions.js';
import {
  type Embedding,
  embeddingOptions,
  readEmbedding,
  VECTOR_EXTENSIONS,
} from '../../readers/word-vectors.js';
import { cosines, readPairScores } from './pair-scores.js';
import { openNamedPairs, openPredictedPairs } from './pair-table.js';
import { type PairGold, type PairInputs, pairKey, pairText, readPairGold } from './read-gold.js';

interface Similarities {
  /** The similarities, with NaN where a vector file lacks one of the words. */
  values: ArrayLike<number>;
  /** The values follow the gold file's rows for `rows`, and otherwise the public pairs. */
  source: 'vectors' | 'pairs' | 'rows';
}

const byRow = ({ places }: PairGold, { values, source }: Similarities): number[] =>
  places.map((place, row) => values[source === 'rows' ? row : place]);

/** An unknown word gives 0, as with gensim's dummy4unknown. Dropping its pairs would let a tiny vocabulary win. */
const scoredValues = (gold: PairGold, run: Similarities): number[] =>
  byRow(gold, run).map((value) => value || 0);

/** How alike two words are, as a submitted score or as the cosine of their vectors. */
export const wordSimilarity: TaskType<PairGold, Similarities> = {
  takes: 'numbers',
  // A cosine is not on the scale of the ratings, so only correlations fit.
  metrics: ['spearman', 'pearson', 'kendall'],
  options: embeddingOptions,
  keys: ['columns'],
  naming: { extensions: VECTOR_EXTENSIONS },
  text: pairText,
  // The vectors may be of any vocabulary.
  rowsOfRun: () => Infinity,
  readGold: readPairGold,

  async readPredictions(request) {
    const { task, limits } = request;
    const file = await load(request.source);
    const embedding = task.predictions ? undefined : readEmbedding(file, request);
    if (embedding) return fromVectors(task, file.name, embedding);
    const pairs = await (task.predictions
      ? openNamedPairs(file, request)
      : openPredictedPairs(file, request));
    if (pairs) {
      const run = checked(readPairScores(task, pairs, limits), 'pairs', pairs.warnings ?? []);
      return { ...run, column: columnName(pairs.table, pairs.score) };
    }
    const rows = await readPredictionRows({ ...request, source: file }, numberFormat(task));
    return { ...checked(rows.values, 'rows', rows.warnings), column: rows.column };
  },

  prepare(_, gold, metric) {
    const prepared = (metric as Metric<'numbers'>).prepare(gold.scores);
    return (run, blocks) => prepared.tally(scoredValues(gold, run), blocks);
  },

  examples({ inputs }, { scores, places }) {
    const { pairs } = inputs as PairInputs;
    return { labels: scores.map(String), names: places.map((place) => pairKey(...pairs[place])) };
  },

  predicted: scoredValues,

  namedColumns: {
    forms: [
      ['word1', 'word2', 'label'],
      ['id', 'label'],
    ],
    placeholders: (task) =>
      task.predictions?.id === undefined
        ? (task.inputs as PairInputs).pairs.map(([word1, word2], at) => ({
            word1,
            word2,
            label: at % 2,
          }))
        : Array.from({ length: task.size }, (_, row) => ({ id: idOf(task, row), label: row % 2 })),
  },

  sample: ({ inputs }) =>
    sampleTable(
      (inputs as PairInputs).pairs.map(([word1, word2], at) => ({
        word1,
        word2,
        prediction: at % 2,
      })),
    ),

  breakdown(_, gold, run, { isKept }) {
    if (run.source !== 'vectors') return [];
    const values = byRow(gold, run).filter((_, row) => isKept(row));
    const known = values.filter((value) => !Number.isNaN(value)).length;
    const rows = [{ name: 'all', values: [values.length, known, (100 * known) / values.length] }];
    const title = 'Pairs whose words both have vectors';
    return [{ id: 'coverage', title, columns: ['pairs', 'known', 'coverage'], rows }];
  },

  findings: (scored, gold) =>
    firstFindings(
      () => constantPredictions(scored, ({ values }) => values),
      () =>
        numberFindings(scored, { labels: gold.scores, valuesOf: (run) => scoredValues(gold, run) }),
    ),
};

function fromVectors(
  task: TaskManifest,
  file: string,
  embedding: Embedding,
): CheckedRun<Similarities> {
  const { pairs } = task.inputs as PairInputs;
  const values = cosines(task, embedding);
  const lacking = values.filter(Number.isNaN).length;
  const unknown = quoteSome([...new Set(pairs.flat())].filter((word) => !embedding.rows.has(word)));
  if (lacking === pairs.length) {
    const message = `This file was read as word vectors, but no pair of ${task.name} has both its words in it. It lacks ${unknown}. Check that each line starts with the bare word.`;
    throw new InputError([{ code: 'no-known-pairs', file, message }, ...embedding.warnings]);
  }
  const message = `A word has no vector in ${counted(lacking)} of ${task.name}'s ${counted(pairs.length, 'pair')}: ${unknown}. Each such pair gets the similarity 0.`;
  const warnings = lacking > 0 ? [{ code: 'unknown-words', file, message }] : [];
  return checked(values, 'vectors', [...embedding.warnings, ...warnings]);
}

function checked(
  values: Float64Array,
  source: Similarities['source'],
  warnings: Problem[],
): CheckedRun<Similarities> {
  const fingerprint = fingerprintOf([source === 'rows' ? 'rows' : 'pairs', values]);
  return { predictions: { values, source }, fingerprint, warnings };
}
