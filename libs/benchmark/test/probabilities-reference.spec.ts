import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { expectClose, readFixture } from '../../metrics/test/cases.js';
import { figuresOf } from '../../metrics/test/probability-figures.js';
import { codes, oneTask, tsv } from './harness.js';

const inUnits = ({ id }: { id: string }, value: number | null) =>
  value === null || ['log-loss', 'brier'].includes(id) ? value : value / 100;

const labelsOf = (options: any, ...sides: any[][]) =>
  options.labels ??
  (options.positive ? [0, 1] : [...new Set(sides.flat().map(Number))].sort((a, b) => a - b));

describe("scikit-learn's edge cases, through a benchmark", () => {
  /** scikit-learn gives these a value, but they need probabilities, or a threshold that the file does not show. */
  const REFUSED = [
    'above 1: accuracy',
    'raw scores: accuracy',
    'negative value: eceTop10',
    'negative value: eceTop15',
  ];

  it.each(readFixture('probability-edge-cases.json'))('$metric: $name', async (edge) => {
    const { name, gold, predictions, options, expected } = edge;
    const labels = labelsOf(options, gold, predictions);
    // One grade is too few for a task. Another that no row has changes none of its figures.
    if (labels.length === 1) labels.push(3);
    for (const [figure, metric, value] of figuresOf(expected)) {
      const report = metric.id === 'accuracy' ? [options.positive ? 'roc-auc' : 'top-k'] : [];
      const task = { type: 'classification', labels, metrics: [metric], report };
      const { send } = await oneTask(task, tsv(gold, 'label'));
      const { result, problems } = await send(JSON.stringify(predictions));
      if (value?.error || REFUSED.includes(`${name}: ${figure}`)) {
        expect(codes(problems)).toEqual([
          metric.id === 'roc-auc' ? 'sum-not-one' : 'not-probabilities',
        ]);
      } else {
        expect(problems).toEqual([]);
        expectClose(inUnits(metric, result!.tasks.T.metrics[metric.id].seeds[0]), value);
      }
    }
  });
});

describeWithReference('real probabilities and grades', () => {
  const read = (path: string) => readReference('probabilities', path).toString();
  const lines = (text: string) => text.trim().split('\n');
  const softmax = (logits: number[]) => {
    const total = logits.reduce((sum, logit) => sum + Math.exp(logit), 0);
    return logits.map((logit) => Math.exp(logit) / total);
  };

  it("give scikit-learn's figures through a benchmark", async () => {
    const cases = readReferenceJson('probabilities', 'cases.json').filter(
      (one: any) => one.metric !== 'regression',
    );
    expect(cases).toHaveLength(6);
    for (const { options, expected, ...paths } of cases) {
      const [gold, predictions] = [read(paths.gold), read(paths.predictions)];
      const figures = figuresOf(expected);
      const [first, ...report] = figures.map(([name, metric]) => ({ ...metric, name }));
      const task = {
        type: 'classification',
        labels: labelsOf(options, lines(gold), lines(predictions)),
        metrics: [first],
        report,
        ...(options.goldHeader && { header: true, columns: { label: options.goldLabelColumn } }),
      };
      const { send } = await oneTask(task, gold);
      if (options.softmax)
        expect(codes((await send(predictions)).problems)).toEqual(['not-probabilities']);
      const file = options.softmax
        ? JSON.stringify(JSON.parse(predictions).map(softmax))
        : predictions;
      const { result, problems, findings } = await send(file);
      expect([...problems, ...findings]).toEqual([]);
      for (const [name, metric, value] of figures) {
        expectClose(inUnits(metric, result!.tasks.T.metrics[name].seeds[0]), value);
      }
    }
  }, 120_000);
});
