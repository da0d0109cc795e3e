import { jsonLines } from './extractive-qa.js';
import { parquetOf } from './rows.js';
import type { Sample } from './sample.js';

export const LABELS = ['anger', 'fear', 'joy'];
export const GOLD = [['anger', 'fear'], [], ['joy'], ['anger'], ['fear', 'joy']];
/** F1 is 1 for anger, 2/3 for fear and 1/2 for joy. */
export const PREDICTED = [['anger', 'fear'], ['joy'], [], ['anger'], ['joy']];
export const SCORE = (100 * (1 + 2 / 3 + 1 / 2)) / 3;

export const flagsOf = (set: string[], labels = LABELS) =>
  labels.map((label) => Number(set.includes(label)));

/** A 0/1 column for each of `labels`, under `names`. */
export const columns = (sets: string[][], labels = LABELS, names = labels) =>
  [['id', ...names], ...sets.map((set, row) => [`r${row}`, ...flagsOf(set, labels)])]
    .map((cells) => `${cells.join()}\n`)
    .join('');

const records = (sets: string[][], name: string) =>
  jsonLines(sets.map((set, row) => ({ id: `r${row}`, [name]: set })));
const lines = (sets: string[][]) => sets.map((set) => `${set.join(' ')}\n`).join('');

const sample = (name: string, gold: string, file: string, content: string | Buffer): Sample => ({
  name,
  task: {
    name: 'Emotions',
    type: 'multi-label',
    labels: LABELS,
    metrics: 'macro-f1',
    gold: 'gold.txt',
  },
  gold: { 'gold.txt': gold },
  predictions: { [file]: content },
  score: SCORE,
});

export const samples: Sample[] = [
  sample(
    'a column for each label',
    columns(GOLD),
    'Emotions.csv',
    columns(PREDICTED, LABELS.toReversed(), ['JOY', 'Fear', 'anger']),
  ),
  sample(
    'lists in records',
    records(GOLD, 'labels'),
    'Emotions.jsonl',
    records(PREDICTED, 'prediction'),
  ),
  sample('a line for each row', lines(GOLD), 'Emotions.txt', lines(PREDICTED)),
  sample(
    'lists in Parquet',
    columns(GOLD),
    'Emotions.parquet',
    parquetOf({ id: PREDICTED.map((_, row) => `r${row}`), prediction: PREDICTED }),
  ),
];
