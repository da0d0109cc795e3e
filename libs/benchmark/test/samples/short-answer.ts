import { answerLogs } from './logs.js';
import { rowSamples } from './rows.js';

const task = { name: 'Quiz', type: 'short-answer', metrics: ['exact-match'] };

const jsonl = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

export const samples = [
  // Three of the four are right, but for case, an article and a full stop.
  ...rowSamples(
    task,
    ['Paris', 'the Nile', '1969', 'Oslo'],
    ['paris.', 'Nile', '1969', 'Bergen'],
    75,
  ),
  {
    // The first is an alias. The second has two words, of which one is the gold: F1 is 2/3.
    name: 'aliases',
    task: { ...task, gold: 'gold.jsonl', metrics: ['token-f1'] },
    gold: { 'gold.jsonl': jsonl([{ answer: ['NYC', 'New York'] }, { answer: ['Nile'] }]) },
    predictions: { 'Quiz.txt': 'new york\nNile river\n' },
    score: 250 / 3,
  },
  {
    // The first two are right. The third ends in another number, and the last has none.
    name: 'numbers in generated text',
    task: {
      ...task,
      gold: 'gold.tsv',
      metrics: ['numeric-match'],
      options: { extract: 'last-number' },
    },
    gold: { 'gold.tsv': 'id\tanswer\na\t1200\nb\t0.5\nc\t18\nd\t7\n' },
    predictions: {
      'Quiz.jsonl': jsonl([
        { id: 'b', output: 'Half of 1:\n1/2' },
        { id: 'a', output: '12 months cost $1,200.00.' },
        { id: 'c', output: '18 eggs in 2 days' },
        { id: 'd', output: 'Seven' },
      ]),
    },
    score: 50,
  },
  ...answerLogs,
];
