import { choiceLogs } from './logs.js';
import { rowSamples } from './rows.js';

const task = { name: 'Quiz', type: 'multiple-choice', metrics: ['accuracy'] };

const jsonl = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

export const samples = [
  // The first three are right. The fourth is wrong, and the last names no choice.
  ...rowSamples(task, ['A', 'C', 'B', 'D', 'A'], ['a', '(C)', '1', 'B', 'unsure'], 60),
  {
    name: 'generated text',
    task: { ...task, gold: 'gold.csv', options: { extract: 'answer is \\(?([A-D])' } },
    gold: { 'gold.csv': 'id,answer\nq1,B\nq2,D\nq3,A\nq4,A\n' },
    predictions: {
      'Quiz.jsonl': jsonl([
        { id: 'q2', response: 'Not C.\nThe answer is (D).' },
        { id: 'q1', response: 'The answer is A' },
        { id: 'q3', response: '' },
        { id: 'q4', response: 'A' },
      ]),
    },
    score: 25,
  },
  {
    // By length, -6 / 9 beats -4 / 2, which is right, and -1 / 2 beats -3 / 3, which is wrong.
    name: 'log-likelihoods',
    task: { ...task, gold: 'gold.jsonl', metrics: ['accuracy-norm'] },
    gold: {
      'gold.jsonl': jsonl([
        { choices: ['no', 'certainly'], answer: 1 },
        { choices: ['red', 'up', 'blue'], answer: 0 },
      ]),
    },
    predictions: { 'Quiz.jsonl': jsonl([{ prediction: [-4, -6] }, { prediction: [-3, -1, -9] }]) },
    score: 50,
  },
  ...choiceLogs,
];
