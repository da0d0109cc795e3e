import { parquetOf } from '../samples/rows.js';
import { csv, jsonl, proposed } from './proposed.js';

const textsFor = (labels: unknown[]) => labels.map((_, row) => `text ${row}`);
const fileOf = (labels: unknown[], name = 'label') =>
  csv(
    `text,${name}`,
    labels.map((label, row) => [`text ${row}`, label]),
  );

const classLabel = (...names: string[]) => ({ _type: 'ClassLabel', names });
const exported = (columns: Record<string, unknown[]>, features: object) => ({
  'test.parquet': parquetOf(columns, {
    kvMetadata: [{ key: 'huggingface', value: JSON.stringify({ info: { features } }) }],
  }),
});

describe("Hugging Face's Parquet", () => {
  const label = [0, 1, -1, 1, 1, 0, -1, 1];
  const file = exported({ text: textsFor(label), label }, { label: classLabel('spam', 'ham') });

  it('has its classes by name and in its own order, and -1 is none', async () => {
    const made = await proposed(file);
    expect(made.choices.classes).toEqual(['spam', 'ham']);
    expect(made.warned).toEqual(['rows-ignored']);
    expect(await made.score(() => 'ham')).toBeCloseTo((100 * 4) / 6, 9);
  });

  it.each([
    ['Sequence', (feature: object) => ({ _type: 'Sequence', feature })],
    ['List', (feature: object) => ({ _type: 'List', feature })],
    ['array', (feature: object) => [feature]],
  ])('has its tags by name, in a list written as %s', async (_, listOf) => {
    const columns = {
      tokens: [
        ['Ada', 'left'],
        ['ask', 'Bo'],
      ],
      ner_tags: [
        [1, 0],
        [0, 1],
      ],
    };
    const made = await proposed(exported(columns, { ner_tags: listOf(classLabel('O', 'B-PER')) }));
    expect(await made.score(() => ['B-PER', 'O'])).toBe(50);
  });
});

describe('a mark that may mean "no label"', () => {
  it.each(['-1', '-1.0', 'NA', 'N/A', 'nan', 'null'])('is asked about: %s', async (mark) => {
    const file = fileOf([0, 1, mark, 1, 1, 0, mark, 1]);
    const asked = await proposed(file);
    expect(asked).toMatchObject({ asked: ['choose-classes'], definition: null });
    expect(asked.report.classes.filter((one) => one.isDoubtful)).toMatchObject([{ rows: 2 }]);

    const ones = async (classes?: string[]) =>
      (await proposed(file, { classes, metric: 'accuracy' })).score(() => '1');
    expect(await ones(['0', '1'])).toBeCloseTo((100 * 4) / 6, 9);
    expect(await ones(asked.choices.classes)).toBe(50);
  });

  it.each([[[-1, 1, 1, -1]], [[-2, -1, 0, 0, -1, -2]]])('is a class in %j', async (labels) => {
    const made = await proposed(fileOf(labels));
    expect(made.asked).toEqual([]);
    expect(made.choices.classes).toContain('-1');
  });
});

it('warns where it merges labels, and keeps them apart on request', async () => {
  const file = fileOf(['1.1', '1.10', '2.1', '1.1']);
  const type = 'classification';
  expect((await proposed(file, { type })).warned).toEqual(['merged-classes']);
  const apart = await proposed(file, { type, classes: ['1.1', '1.10', '2.1'] });
  expect(apart.warned).toEqual([]);
  expect(await apart.score(() => '1.1')).toBe(50);
});

it('reads labels that are joined by spaces', async () => {
  const made = await proposed(fileOf(['a', 'b', 'a b', 'a'], 'labels'), { type: 'multi-label' });
  expect(made.report.classes).toEqual([
    { name: 'a', rows: 3 },
    { name: 'b', rows: 2 },
  ]);
});

it('warns where a vague name decides between two columns', async () => {
  const rows = [0, 1, 1, 0].map((spam, row) => ({
    text: `text ${row}`,
    category: 'ab'[row % 2],
    spam,
  }));
  expect((await proposed(jsonl(rows))).warned).toEqual(['label-assumed']);
});
