import { parseDefinition, type ToolName, toolTask } from '@holdout/benchmark';
import { DEFAULT_LIMITS, readTree } from '@holdout/formats';
import { benchmarkOf, codes, type Files, problemsOf, sourceOf, yamlOf } from './harness.js';
import { harnessRow, jsonl, samplesName } from './samples/logs.js';

const TASK = { name: 'Quiz', type: 'multiple-choice', metrics: ['accuracy'], gold: 'gold.tsv' };
const GOLD = 'id\tanswer\tchoices\nq1\tB\t["no", "yes"]\nq2\tA\t["up", "down"]\n';
const ROWS = [
  { id: 'q2', question: 'Where?', choices: ['up', 'down'] },
  { id: 'q1', question: 'Is it?', choices: ['no', 'yes'] },
];
const QUESTIONS = { 'questions.jsonl': jsonl(ROWS) };

async function write(
  tool: ToolName,
  task: object,
  downloads: Files = QUESTIONS,
  others: object[] = [],
) {
  const keys = { downloads: Object.keys(downloads), tasks: [{ ...TASK, ...task }, ...others] };
  const { testSet, submit } = await benchmarkOf(keys, { 'gold.tsv': GOLD, 'other.tsv': GOLD });
  const definition = parseDefinition(yamlOf(keys));
  const [{ manifest }, phase] = [testSet, definition.phases[0].name];
  const open = {
    ...{ slug: 'test', canary: 'a canary', phase, manifest, definition },
    downloads: Object.entries(downloads).map(([name, content]) => sourceOf(name, content)),
    allTasks: manifest.tasks.map(({ name, size }) => ({ phase, name, size })),
  };
  const zip = sourceOf('task.zip', await toolTask(tool, open, DEFAULT_LIMITS));
  const tree = (await readTree(zip, DEFAULT_LIMITS))!;
  const files = Object.fromEntries(tree.map(({ path, bytes }) => [path, bytes.toString()]));
  const data = tree.filter(({ path }) => path.startsWith('data/'))[0].bytes.toString();
  return {
    files,
    submit,
    rows: data
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  };
}

describe('a task for an evaluation tool', () => {
  it('gives a log that is joined by id', async () => {
    const { rows, submit } = await write('lm-eval', {});
    const log = jsonl(rows.map((doc, at) => harnessRow(at, at === 0 ? [-1, -2] : [-2, -1], doc)));
    const { result, warnings } = await submit({ [`logs/m/${samplesName('holdout_quiz')}`]: log });
    expect([result?.score.median, warnings]).toEqual([100, []]);
  });

  it('asks the harness for what the metrics need', async () => {
    const first = async (task: object) => (await write('lm-eval', task)).rows[0];
    expect(await first({})).toMatchObject({
      prompt: 'Question: Where?\nA. up\nB. down\nAnswer:',
      continuations: ['A', 'B'],
    });
    expect(await first({ report: ['accuracy-norm'] })).toMatchObject({
      prompt: 'Question: Where?\nAnswer:',
      continuations: ['up', 'down'],
    });
    const { files, rows } = await write('lm-eval', { options: { extract: 'answer-is' } });
    expect(files['holdout_quiz.yaml']).toContain('generate_until');
    expect(rows[0].prompt).toContain('"The answer is (X)"');
  });

  it.each([
    ['questions.csv', 'ID,Question,A,B\nq2,Where?,up,down\nq1,Is it?,no,yes\n'],
    [
      'questions.tsv',
      'question_id\tprompt\toption_1\toption_2\toption_3\nq2\tWhere?\tup\tdown\t\nq1\tIs it?\tno\tyes\t\n',
    ],
    ['labelled.jsonl', jsonl(ROWS.map((row) => ({ ...row, answer: 'A' })))],
  ])('is the same from %s, among other downloads', async (name, content) => {
    const downloads = { 'train.jsonl': jsonl(ROWS.slice(1)), 'notes.txt': '\0', [name]: content };
    expect((await write('inspect', {}, downloads)).rows).toEqual((await write('inspect', {})).rows);
  });

  it.each(['lm-eval', 'inspect'] as const)(
    "keeps the organiser's text out of the code for %s",
    async (tool) => {
      const text = '{{ 7 * 7 }} """ !function os.system\n\u2028{%';
      const task = { name: 'Q "{{x}}": #1', options: { extract: '"""{{(.)' } };
      const downloads = {
        'questions.jsonl': jsonl(ROWS.map((row) => ({ ...row, question: text }))),
      };
      const [odd, plain] = [
        await write(tool, task, downloads),
        await write(tool, { name: 'q x 1', options: { extract: '(.)' } }),
      ];
      const code = ({ files }: typeof odd) =>
        Object.entries(files).filter(([path]) => /\.(py|yaml)$/.test(path));
      expect(code(odd)).toEqual(code(plain));
      expect(odd.rows[0].prompt).toContain(text);
    },
  );

  const other = {
    ...TASK,
    name: 'Other',
    type: 'classification',
    labels: ['A', 'B'],
    gold: 'other.tsv',
    columns: { label: 'answer' },
  };
  const two = { 'a.jsonl': jsonl(ROWS), 'b.jsonl': jsonl(ROWS.toReversed()) };

  it('takes the file that `inputs` or its own name points to', async () => {
    expect((await write('inspect', { inputs: 'b.jsonl' }, two, [other])).rows[0].holdout_id).toBe(
      'q1',
    );
    const named = { ...two, 'quiz.jsonl': two['b.jsonl'] };
    expect((await write('inspect', {}, named, [other])).rows[0].holdout_id).toBe('q1');
  });

  it.each<[string, object, Files, object[]]>([
    ['no download', {}, {}, []],
    ['other ids', {}, { 'q.jsonl': jsonl([ROWS[0], ROWS[0]]) }, []],
    ['no ids', {}, { 'q.csv': 'question\nWhere?\nIs it?\n' }, []],
    [
      '`inputs` that do not fit',
      { inputs: 'q.csv' },
      { ...QUESTIONS, 'q.csv': 'question\nWhy?\n' },
      [],
    ],
    ['two files that fit', {}, two, []],
    ['a file that fits another task too', {}, QUESTIONS, [other]],
    ['`inputs` that are not public', { inputs: 'private.jsonl' }, two, []],
  ])('is refused with %s', async (_, task, downloads, others) => {
    expect(codes(await problemsOf(() => write('inspect', task, downloads, others)))).toEqual([
      'no-public-inputs',
    ]);
  });

  it('is refused where no task reads logs', async () => {
    expect(codes(await problemsOf(() => write('inspect', other)))).toEqual(['no-log-tasks']);
  });
});
