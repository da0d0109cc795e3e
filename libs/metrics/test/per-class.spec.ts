import { confusionMatrix, MetricError, perClassScores } from '@holdout/metrics';
import { readFixture } from './cases.js';

const cases = readFixture('classification-edge-cases.json').filter(
  ({ expected }) => !expected.error,
);

it.each(cases)("gives scikit-learn's figures by class: $name", ({ options, expected, ...rows }) => {
  // A case may show only some of the classes that its rows have.
  const shown: string[] = expected.labels;
  const labels = [...new Set<string>([...shown, ...rows.gold, ...rows.predictions])];
  const positions = (values: string[]) => values.map((value) => labels.indexOf(value));
  const gold = { labels, of: positions(rows.gold) };
  const cut = <Item>(items: Item[]) => items.slice(0, shown.length);

  expect(cut(confusionMatrix(gold, positions(rows.predictions))).map(cut)).toEqual(
    expected.confusionMatrix,
  );
  for (const { label, ...scores } of cut(
    perClassScores(gold, positions(rows.predictions), options.zeroDivision),
  )) {
    for (const [name, value] of Object.entries(scores)) {
      expect(value).toBeCloseTo(expected.perClass[label][name], 9);
    }
  }
});

it('refuses a class that has no label', () => {
  expect(() => confusionMatrix({ labels: ['a'], of: [0] }, [1])).toThrow(MetricError);
});
