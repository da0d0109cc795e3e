import { score, seedSummary } from '@holdout/metrics';
import { expectClassification, expectClose, expectSummary, readFixture } from './cases.js';

describe('GLUE edge cases', () => {
  it.each(readFixture('glue-edge-cases.json'))('$name', ({ options, expected, ...data }) => {
    if (data.metric === 'seed-aggregate') {
      expectSummary(seedSummary(options.scores), expected);
      return;
    }
    const expand = (rows: number[]) =>
      rows.flatMap((value, i) => Array(options.repeat?.[i] ?? 1).fill(value));
    for (const [id, value] of Object.entries<any>(expected)) {
      const settings = id === 'f1' ? { positive: options.positiveLabel } : {};
      // SciPy raises an error for Pearson on one row. Here that is undefined, as Spearman is.
      const wanted = value?.error ? null : value;
      expectClose(score(id, expand(data.gold), expand(data.predictions), settings), wanted);
    }
  });
});

describe('classification edge cases', () => {
  it.each(readFixture('classification-edge-cases.json'))('$name', (edge) => {
    expectClassification(edge, edge.gold, edge.predictions);
  });
});
