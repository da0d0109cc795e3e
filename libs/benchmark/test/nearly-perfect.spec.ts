import { nearlyPerfect, parseDefinition, summariseTasks } from '@holdout/benchmark';
import { viewOf, type Feedback } from '@holdout/rules';

const builtIn = (type: string, metrics: string | string[], keys = {}) => ({
  type,
  metrics,
  ...keys,
});
const program = (metric: object) => ({
  type: 'program',
  program: { path: 'scorer' },
  metrics: [{ id: 'value', direction: 'higher', ...metric }],
});
const ACCURACY = builtIn('classification', 'accuracy', { labels: ['a', 'b'] });

function flags(written: object, median: number, feedback: Feedback = 'full', size = 500) {
  const tasks = [{ name: 'task', gold: 'gold', ...written }];
  const [phase] = parseDefinition(
    JSON.stringify({ slug: 'one', title: 'One', feedback: 'full', tasks }),
  ).phases;
  const summaries = summariseTasks({
    tasks: [{ ...phase.tasks[0], size, ids: null, slices: undefined }],
  });
  const view = viewOf({ feedback }, { withheld: [], tasks: summaries }, false);
  return nearlyPerfect(view, summaries, [{ task: 'task', median }]);
}

it.each<[string, object, number[], number[]]>([
  ['accuracy', ACCURACY, [100, 99], [98.99, 1, 0]],
  ['correlations', builtIn('regression', ['pearson', 'spearman']), [100, 99], [98.5, -100]],
  ['RMSE', builtIn('regression', 'rmse'), [0, 3e-7], [0.001, 0.04, 100]],
  ['R²', builtIn('regression', 'r2'), [100, 99], [98, 0, -5000]],
  ['WER', builtIn('generation', 'wer'), [0, 1], [1.1, 99.5, 100]],
  ['a cut-off', builtIn('retrieval', 'ndcg@10'), [99.5], [98]],
  ['perplexity', builtIn('language-modelling', 'word-perplexity'), [1, 1.04], [1.2, 99.5, 100]],
  ['bits', builtIn('language-modelling', 'bits-per-byte'), [0, 0.04], [0.6, 1]],
  ['a scaled range', program({ range: [0, 1], scale: 100 }), [100, 99], [98, 1]],
  ['a range of errors', program({ range: [0, 5], direction: 'lower' }), [0, 0.05], [0.06, 5]],
  ['a negative range', program({ range: [-10, 0] }), [0, -0.1], [-0.2]],
  ['no range', program({}), [1, 0.995, 100, 99.2], [0, 0.9, 50, 250]],
  ['errors with no range', program({ direction: 'lower' }), [0], [0.001, 1, 100]],
])('flags only the best scores of %s', (_, task, flagged, others) => {
  expect([...flagged, ...others].filter((median) => flags(task, median).length > 0)).toEqual(
    flagged,
  );
});

it('tells no more than the score as it is shown', () => {
  expect(flags(ACCURACY, 98.96, 'sealed')).toEqual(flags(ACCURACY, 99.04, 'sealed'));
  expect(flags(ACCURACY, 98.96, 'sealed')).toMatchObject([{ median: 99 }]);
  expect(flags(ACCURACY, 100, 'blind')).toEqual([]);
});

it('does not take a rounded score of unknown range for a perfect one', () => {
  expect(flags(program({ direction: 'lower' }), 0.04, 'sealed')).toEqual([]);
});

it('says where the test set is so small that it can be honest', () => {
  expect(flags(ACCURACY, 100, 'full', 12)[0].message).toContain('With only 12 examples');
  expect(flags(ACCURACY, 100)[0].message).not.toContain('With only');
});
