import { nestedQuestions } from './nested.js';
import type { Sample } from './sample.js';

const MILL = 'The 🏭 mill at Aske was built in 1821 by Ada Brook.';
const LAKE = 'Lake Orr  lies north of the old town.';

export const QUESTIONS = [
  { id: 'q1', title: 'Mill', context: MILL, answers: ['1821', 'in 1821'] },
  { id: 'q2', title: 'Mill', context: MILL, answers: ['Ada Brook'] },
  { id: 'q3', title: 'Lake', context: LAKE, answers: ['north of the old town'] },
  { id: 'q4', title: 'Lake', context: LAKE, answers: [] },
];

export const jsonLines = (rows: unknown[]) =>
  rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** SQuAD's own layout. */
export const nested = (questions: typeof QUESTIONS) =>
  JSON.stringify({
    version: 'v2.0',
    data: questions.map(({ id, title, context, answers }) => ({
      title,
      paragraphs: [{ context, qas: [{ id, answers: answers.map((text) => ({ text })) }] }],
    })),
  });

const exported = jsonLines(QUESTIONS.map((one) => ({ ...one, answers: { text: one.answers } })));

/** F1 is 1; 2/3, for one of two words; 2/3, for two of four; and 1. */
export const ANSWERS = { q1: '1821', q2: 'Brook.', q3: 'the old town', q4: '' };
export const SCORE = (100 * (1 + 2 / 3 + 2 / 3 + 1)) / 4;

const sample = (name: string, gold: string, predictions: Sample['predictions']): Sample => ({
  name,
  task: { name: 'QA', preset: 'squad-2.0', gold: 'gold.json' },
  gold: { 'gold.json': gold },
  predictions,
  score: SCORE,
});

export const samples: Sample[] = [
  nestedQuestions,
  sample('a map of ids', nested(QUESTIONS), { 'QA.json': JSON.stringify(ANSWERS, null, 1) }),
  sample('records', exported, {
    'QA.jsonl': jsonLines(
      Object.entries(ANSWERS).map(([id, text]) => ({ id, prediction_text: text })),
    ),
  }),
  sample('tables', 'id\tanswer\nq1\t1821\nq2\tAda Brook\nq3\tnorth of the old town\nq4\t\n', {
    'QA.csv': 'id,prediction\nq4,\nq1,1821\nq2,Brook.\nq3,"the old, town"\n',
  }),
  sample('character spans', exported, {
    'QA.tsv': 'id\tstart_char\tend_char\nq1\t32\t36\nq2\t44\t50\nq3\t24\t36\nq4\t\t\n',
  }),
  sample('token spans', nested(QUESTIONS), {
    'QA.json': JSON.stringify({
      q1: { start_token: 8, end_token: 9 },
      q2: { start_token: 11, end_token: 12 },
      q3: { start_token: 5, end_token: 8 },
      q4: { start_token: null, end_token: null },
    }),
  }),
  sample('odds and a threshold', nested(QUESTIONS), {
    'predictions.json': JSON.stringify({ ...ANSWERS, q4: 'Lake Orr' }),
    'null_odds.json': JSON.stringify({ q1: -7.5, q2: -2, q3: -1.5, q4: 0.25 }),
    'null_threshold.txt': '-1.5\n',
  }),
];
