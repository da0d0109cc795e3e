import { parseDefinition, precisionOf, summariseTasks } from '@holdout/benchmark';

const TEXT = { type: 'language-modelling', metrics: 'bits-per-byte', report: 'word-perplexity' };
const CLASSES = { type: 'classification', labels: ['0', '1'] };
const program = (metric: object) => ({
  type: 'program',
  program: { path: 'scorer' },
  metrics: [{ id: 'bits-per-byte', direction: 'lower', ...metric }],
});

/** The offline commands ask with manifests, and the server with their stored summaries. */
function precision(...written: object[]) {
  const tasks = written.map((task, at) => ({ name: `t${at}`, gold: `gold${at}`, ...task }));
  const [phase] = parseDefinition(
    JSON.stringify({ slug: 'one', title: 'One', feedback: 'full', tasks }),
  ).phases;
  const manifests = phase.tasks.map((task) => ({ ...task, size: 9, ids: null, slices: undefined }));
  expect(precisionOf(summariseTasks({ tasks: manifests }))).toEqual(precisionOf(manifests));
  return precisionOf(manifests);
}

it.each([
  [{ ...CLASSES, metrics: 'accuracy', report: 'log-loss' }, 2, undefined],
  [{ ...CLASSES, metrics: 'log-loss' }, 4, undefined],
  [{ type: 'retrieval', metrics: 'ndcg@10' }, 2, undefined],
  [{ type: 'regression', metrics: 'rmse' }, 2, 4],
  [TEXT, 3, undefined],
  [program({}), 2, 4],
  [program({ decimals: 5 }), 5, undefined],
  [program({ decimals: 0 }), 0, undefined],
])('gives the score of %j its digits', (task, ...digits) => {
  const { decimals, significant } = precision(task);
  expect([decimals, significant]).toEqual(digits);
});

it('gives an average the finest digits of the tasks that count', () => {
  const perplexity = { type: 'language-modelling', metrics: 'word-perplexity' };
  expect(precision(perplexity, TEXT).decimals).toBe(3);
  expect(precision(perplexity, { ...TEXT, weight: 0 })).toEqual({
    decimals: 2,
    rounding: null,
    tasks: {
      t0: { decimals: 2, metrics: { 'word-perplexity': { decimals: 2 } } },
      t1: {
        decimals: 3,
        metrics: { 'bits-per-byte': { decimals: 3 }, 'word-perplexity': { decimals: 2 } },
      },
    },
  });
});

it.each([-1, 10, 1.5, 'two', '', true, null])("refuses %j as a program's decimals", (decimals) => {
  expect(() => precision(program({ decimals }))).toThrow('a whole number from 0 to 9');
});
