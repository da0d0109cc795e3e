import { codes } from './harness.js';
import { problem, taskOf } from './task-of.js';

describe('JSON Lines of one line', () => {
  const TEXTS = { type: 'generation', metrics: ['chrf'] };
  const sizeOf = async (...given: Parameters<typeof taskOf>) =>
    (await taskOf(...given)).testSet.manifest.tasks[0].size;

  it.each([
    [TEXTS, { references: ['a', 'b'] }],
    [TEXTS, { id: 7, references: ['a', 'b'] }],
    [
      { type: 'short-answer', metrics: ['exact-match'] },
      { id: 'q', answers: ['a', 'b'] },
    ],
    [
      { type: 'multi-label', labels: ['a', 'b'], metrics: ['micro-f1'] },
      { id: 'q', labels: ['a', 'b'] },
    ],
  ])('are one row for %j: %j', async (task, row) => {
    expect(await sizeOf(task, JSON.stringify(row), 'gold.jsonl')).toBe(1);
  });

  it('may still be an object of columns', async () => {
    expect(await sizeOf(TEXTS, '{"id":[1,2],"references":["a","b"]}', 'gold.jsonl')).toBe(2);
    expect(await sizeOf(TEXTS, '{"references":["a","b"]}', 'gold.json')).toBe(2);
  });
});

describe('the first line of word pairs', () => {
  const warningsOf = async (score: string) => {
    const gold = `cat\tdog\t${score}\nsun\tmoon\t5\ncup\tmug\t9\ncar\tegg\t1\n`;
    return codes((await taskOf({ type: 'word-similarity', metrics: ['spearman'] }, gold)).warnings);
  };

  it.each(['about 9.5', '9.5ish', 'n/a'])('is reported if its score is %j', async (score) => {
    expect(await warningsOf(score)).toEqual(['lines-skipped']);
  });

  it.each(['Human (mean)', 'rating (0-10)', 'SimLex999'])('is a header with %j', async (name) => {
    expect(await warningsOf(name)).toEqual([]);
  });
});

it.each(['My run', 'Ranking of my model', 'Results for run 3'])(
  'names the title %j above a run of four columns',
  async (title) => {
    const { send } = await taskOf({ type: 'retrieval', metrics: ['map'] }, 'q1 0 a 1\n');
    const { problems } = await send(`${title}\nq1\ta\t1\t9.5\nq1\tb\t2\t7.5\n`);
    expect(problems).toEqual([problem('malformed-line', 1, 'title')]);
  },
);
