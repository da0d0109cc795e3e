import type { Sample } from './sample.js';

const lines = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** MultiRC's layout, from the values of each passage's questions' answers. */
export function passages<Value>(
  values: Value[][][],
  cells = (label: Value): object => ({ label }),
) {
  let [question, answer] = [0, 0];
  return values.map((questions, idx) => ({
    idx,
    passage: {
      questions: questions.map((answers) => ({
        idx: question++,
        answers: answers.map((value) => ({ idx: answer++, ...cells(value) })),
      })),
    },
  }));
}

export const NESTED_ANSWERS = {
  type: 'classification',
  labels: [0, 1],
  nested: 'passage.questions.answers',
  columns: { group: 'questions.idx', cluster: 'root.idx' },
  metrics: ['f1', 'group-accuracy'],
};

/** F1 is 6/8, and one of the three questions has every answer right. */
export const nestedClasses: Sample = {
  name: 'nested answers, judged by question too',
  task: { name: 'Quiz', gold: 'gold.jsonl', ...NESTED_ANSWERS },
  gold: {
    'gold.jsonl': lines(
      passages([
        [
          [1, 0],
          [0, 1, 1],
        ],
        [[1, 0]],
      ]),
    ),
  },
  predictions: {
    'Quiz.jsonl': lines(
      passages([
        [
          [1, 0],
          [0, 1, 0],
        ],
        [[1, 1]],
      ]),
    ),
  },
  score: (100 * (6 / 8 + 1 / 3)) / 2,
};

const query = (idx: number, text: string) => ({
  idx,
  query: '@placeholder won.',
  answers: [{ text }],
});

/** Two of the three queries are answered. */
export const nestedQuestions: Sample = {
  name: 'queries nested in their passage',
  task: {
    name: 'Cloze',
    type: 'extractive-qa',
    nested: 'qas',
    metrics: ['exact-match'],
    gold: 'gold.jsonl',
  },
  gold: {
    'gold.jsonl': lines([
      { idx: 0, passage: { text: 'Ada beat Bo.' }, qas: [query(7, 'Ada'), query(3, 'Bo')] },
      { idx: 1, passage: { text: 'Cy beat Di.' }, qas: [query(5, 'Cy')] },
    ]),
  },
  predictions: {
    'Cloze.jsonl': lines([
      { idx: 3, label: 'Bo' },
      { idx: 5, label: 'Di' },
      { idx: 7, label: 'Ada' },
    ]),
  },
  score: 200 / 3,
};
