import type { Sample } from './sample.js';
import { glove, word2vecBinary, word2vecText } from './word-vectors.js';

const GOLD = '# Invented scores\ncat\tdog\t9.5\ncar\tbus\t8\ncat\tcar\t2\ncat\tyak\t6.25\n';
const VECTORS = { cat: [1, 0], dog: [0.8, 0.6], car: [0.6, 0.8], bus: [0.6, 0.8] };

// The cosines are 0.8, 1, 0.6 and 0 for the unknown word. Every rank is off by one: 1 - 6 * 4 / 60.
const sample = (name: string, file: string, content: string | Buffer): Sample => ({
  name,
  task: { name: 'Pairs', type: 'word-similarity', gold: 'pairs.tsv', metrics: 'spearman' },
  gold: { 'pairs.tsv': GOLD },
  predictions: { [file]: content },
  score: 60,
});

export const samples: Sample[] = [
  sample('pairs', 'Pairs.tsv', 'cat\tdog\t0.8\ncat\tyak\t0\nbus\tcar\t1\ncat\tcar\t0.6\n'),
  sample('scores by index', 'Pairs.csv', 'index,prediction\n0,0.8\n1,1\n2,0.6\n3,0\n'),
  sample('word2vec text', 'model.vec', word2vecText(VECTORS)),
  sample('word2vec binary', 'vectors.bin', word2vecBinary(VECTORS)),
  sample('GloVe', 'glove.txt', glove(VECTORS)),
];
