import type { Sample } from './sample.js';

const TEXT = { 'test.txt': 'the cat sat\non the mat\nquietly now\n' };

// 16 nats over 8 words.
const sample = (name: string, gold: Sample['gold'], file: string, content: string): Sample => ({
  name,
  task: {
    name: 'Text',
    type: 'language-modelling',
    gold: Object.keys(gold),
    metrics: 'word-perplexity',
    report: ['token-perplexity', 'bits-per-byte'],
  },
  gold,
  predictions: { [file]: content },
  score: Math.exp(2),
});

export const samples: Sample[] = [
  sample(
    'JSON Lines',
    TEXT,
    'Text.jsonl',
    '{"id": 0, "logprob": -5.5, "tokens": 4}\n{"id": 2, "logprob": -6, "tokens": 3}\n{"id": 1, "logprob": -4.5, "tokens": 4}\n',
  ),
  sample('a value for each word', TEXT, 'Text.txt', '-1 -2.5 -2\n-1.5 -1 -2\n-4 -2\n'),
  sample(
    'documents with ids, and a table',
    {
      'test.jsonl':
        '{"id": "z", "text": "the cat\\nsat"}\n{"id": "m", "text": "on the mat"}\n{"id": "a", "text": "quietly now"}\n',
    },
    'Text.tsv',
    'id\tlogprob\ttokens\nm\t-4.5\t4\nz\t-5.5\t4\na\t-6\t3\n',
  ),
];
