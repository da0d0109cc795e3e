import { counted, InputError, quoteSome } from '@holdout/formats';
import type { Metric } from '@holdout/metrics';
import { constantPredictions } from '../findings/constant-predictions.js';
import type { TaskManifest } from '../test-set/manifest.js';
import { load } from './plain-files/plain-lines.js';
import { regression } from './regression.js';
import { sampleTable } from './sample-file.js';
import { pairText } from './word-embeddings/read-text.js';
import type { CheckedPredictions, TaskType } from './task-type.js';
import {
  type PairGold,
  type PairInputs,
  pairKey,
  readPairGold,
} from './word-embeddings/pair-gold.js';
import { cosines, readPairScores } from './word-embeddings/pair-scores.js';
import { openPairs } from './word-embeddings/pair-table.js';
import {
  type Embedding,
  embeddingOptions,
  fingerprintOf,
  readEmbedding,
} from './word-embeddings/vocabulary.js';

interface Similarities {
  /** NaN where a vector file lacks one of the words. */
  values: ArrayLike<number>;
  /** The values follow the public pairs, or else the gold file's rows. */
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
  options: embeddingOptions,
  keys: ['columns'],
  goldFiles: 1,
  text: pairText,

  readGold: (task, [source], limits) => readPairGold(task, source, limits),

  async readPredictions(task, source, manifest, limits) {
    const file = await load(source);
    const embedding = readEmbedding(task, file, limits);
    if (embedding) return fromVectors(task, file.name, embedding);
    const pairs = await openPairs(file, limits);
    if (pairs) {
      const values = readPairScores(task, pairs, limits);
      const predictions = { values, source: 'pairs' } as const;
      return { predictions, fingerprint: fingerprintOf('pairs', values), warnings: [] };
    }
    const rows = await regression.readPredictions(task, file, manifest, limits, []);
    return { ...rows, predictions: { values: rows.predictions.values, source: 'rows' } };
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

  findings: (scored) => constantPredictions(scored, ({ values }) => values),
};

function fromVectors(
  task: TaskManifest,
  file: string,
  embedding: Embedding,
): CheckedPredictions<Similarities> {
  const { pairs } = task.inputs as PairInputs;
  const values = cosines(task, embedding);
  const lacking = values.filter(Number.isNaN).length;
  const unknown = quoteSome([...new Set(pairs.flat())].filter((word) => !embedding.rows.has(word)));
  if (lacking === pairs.length) {
    const message = `This file was read as word vectors, but no pair of ${task.name} has both its words in it. It lacks ${unknown}. Check that each line starts with the bare word.`;
    throw new InputError({ code: 'no-known-pairs', file, message });
  }
  const message = `A word has no vector in ${counted(lacking)} of ${task.name}'s ${counted(pairs.length, 'pair')}: ${unknown}. Each such pair gets the similarity 0.`;
  return {
    predictions: { values, source: 'vectors' },
    fingerprint: fingerprintOf('pairs', values),
    warnings: [
      ...embedding.warnings,
      ...(lacking > 0 ? [{ code: 'unknown-words', file, message }] : []),
    ],
  };
}
