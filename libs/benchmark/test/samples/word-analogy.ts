import type { Sample } from './sample.js';
import { glove, word2vecBinary, word2vecText } from './word-vectors.js';

const GOLD =
  ': family\nman woman king queen\nwoman man queen king\nboy girl king queen\n: other\nman woman king pear\n';
const VECTORS = {
  man: [1, 0, 0],
  woman: [0, 1, 0],
  king: [1, 0, 1],
  queen: [0, 1, 1],
  pear: [1, -1, -0.5],
};

// The first two are right, the third has unknown words, and the fourth is wrong.
const sample = (name: string, file: string, content: string | Buffer): Sample => ({
  name,
  task: { name: 'Analogies', type: 'word-analogy', gold: 'questions.txt', metrics: 'accuracy' },
  gold: { 'questions.txt': GOLD },
  predictions: { [file]: content },
  score: 50,
});

export const samples: Sample[] = [
  sample('one answer a line', 'Analogies.txt', 'Queen\nking\n\nqueen\n'),
  sample(
    'answers by index',
    'Analogies.tsv',
    'index\tprediction\n1\tking\n0\tqueen\n2\t\n3\tqueen\n',
  ),
  sample(
    'questions with answers',
    'Analogies.txt',
    ': family\nwoman man queen king\nman woman king queen\nboy girl king\nman woman king queen\n',
  ),
  sample('word2vec text', 'model.vec', word2vecText(VECTORS)),
  sample('word2vec binary', 'vectors.bin', word2vecBinary(VECTORS)),
  sample('GloVe', 'glove.txt', glove(VECTORS)),
];
