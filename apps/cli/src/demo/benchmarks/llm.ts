import { type DemoBenchmark, DISCLAIMER, type Files } from '../demo-benchmark.js';
import { jsonLines } from '../files.js';
import { inventWord } from '../invented-text.js';
import { easeFor, pick, type Random, seededRandom } from '../random.js';

const SIZE = 240;
const LETTERS = [...'ABCD'];
const SUBJECTS = ['botany', 'geography', 'law'];

interface Example {
  id: string;
  question: string;
  answer: string;
  choices?: string[];
  subject?: string;
}

interface Task {
  name: string;
  example(random: Random): Omit<Example, 'id'>;
  /** What a model writes. */
  reply(answer: string, isRight: boolean): string;
}

const TASKS: Task[] = [
  {
    name: 'Arithmetic',
    example(random) {
      const [boxes, each, sold] = [40, 60, 30].map((most) => 6 + Math.floor(random() * most));
      const question = `A shop has ${boxes} boxes of ${each} ${inventWord(random)}s, and sells ${sold} of them. How many are left?`;
      return { question, answer: String(boxes * each - sold) };
    },
    reply: (answer, isRight) =>
      `I multiply, and take away what was sold. That leaves ${(Number(answer) + (isRight ? 0 : 10)).toLocaleString('en')}.`,
  },
  {
    name: 'Knowledge',
    example(random) {
      const subject = pick(random, SUBJECTS);
      const question = `In ${subject}, what is another word for "${inventWord(random)}"?`;
      const choices = LETTERS.map(() => inventWord(random));
      return { subject, question, choices, answer: pick(random, LETTERS) };
    },
    reply: (answer, isRight) =>
      `The others mean something else. The answer is (${LETTERS[(LETTERS.indexOf(answer) + (isRight ? 0 : 1)) % 4]}).`,
  },
];

function examplesOf(task: Task): Example[] {
  const random = seededRandom('llm', task.name);
  const idOf = (row: number): string => `${task.name.toLowerCase()}-${row + 1}`;
  return Array.from({ length: SIZE }, (_, row) => ({ id: idOf(row), ...task.example(random) }));
}

// prettier-ignore
const ENTRIES = [
  { name: 'Synthetic base 1B', team: 'Organisers', daysAgo: 200, skill: 0.32, baseline: true },
  { name: 'Synthetic chat 3B', team: 'Birch Group', daysAgo: 160, skill: 0.48, parameters: '3B', flops: '5e22' },
  { name: 'Synthetic chat 8B', team: 'Dogwood AI', daysAgo: 120, skill: 0.63, parameters: '8B', flops: '7e23' },
  { name: 'Synthetic mixture 8x7B', team: 'Elm Institute', daysAgo: 75, skill: 0.72, parameters: '47B', flops: '9e23' },
  { name: 'Synthetic chat 70B', team: 'Juniper Research', daysAgo: 40, skill: 0.84, parameters: '70B', flops: '6e24' },
  { name: 'Synthetic reasoner 32B', team: 'Larch Lab', daysAgo: 8, skill: 0.86, parameters: '32B', flops: '3e24' },
];

/** One task's log, laid out as lm-evaluation-harness writes it. Weaker models more often give no answer. */
function logOf(task: Task, name: string, skill: number): [string, string] {
  const ease = easeFor(task.name, name);
  const rows = examplesOf(task).map(({ id, answer }, row) => {
    const difficulty = ease();
    const givesUp = difficulty > 1 - (1 - skill) / 8;
    const text = givesUp ? 'I am not sure.' : task.reply(answer, difficulty < skill);
    return { doc_id: row, doc: { holdout_id: id }, resps: [[text]] };
  });
  const file = `samples_holdout_${task.name.toLowerCase()}_2026-01-01T12-00-00.000000.jsonl`;
  return [file, jsonLines(rows)];
}

function filesOf(task: Task): [string, string][] {
  const [name, examples] = [task.name.toLowerCase(), examplesOf(task)];
  return [
    [`${name}-gold.jsonl`, jsonLines(examples)],
    [`${name}.jsonl`, jsonLines(examples.map(({ answer: _, ...open }) => open))],
  ];
}

export const llm: DemoBenchmark = {
  definition: {
    slug: 'synthetic-llm',
    title: 'Synthetic LLM answers',
    description: `Word problems and multiple-choice questions for language models. The same rule takes the answer from every model's text.

${DISCLAIMER}

Run \`holdout benchmark download synthetic-llm --for lm-eval\`, or \`--for inspect\`, and submit the tool's log as it is.`,
    feedback: 'full',
    quota: { perDay: 10, perMonth: 50 },
    downloads: ['arithmetic.jsonl', 'knowledge.jsonl'],
    tasks: [
      {
        name: 'Arithmetic',
        type: 'short-answer',
        metrics: ['numeric-match'],
        options: { extract: 'last-number' },
        gold: 'arithmetic-gold.jsonl',
      },
      {
        name: 'Knowledge',
        type: 'multiple-choice',
        metrics: ['accuracy'],
        options: { extract: 'answer-is' },
        gold: 'knowledge-gold.jsonl',
        columns: { slices: ['subject'] },
      },
    ],
  },
  files: () => Object.fromEntries(TASKS.flatMap(filesOf)),
  entries: ENTRIES.map(({ skill, ...entry }) => ({
    ...entry,
    predictions: (): Files =>
      Object.fromEntries(TASKS.map((task) => logOf(task, entry.name, skill))),
  })),
};
