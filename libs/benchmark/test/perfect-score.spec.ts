import { benchmarkOf, CLASSES, codes, cycle, NLI, tsv } from './harness.js';

const gold = cycle(NLI, 100);
const withMistakes = (count: number) =>
  gold.map((label, row) => (row < count ? NLI[(row + 1) % 3] : label));

async function scored(...files: string[]) {
  const tasks = [{ name: 'T', gold: 'gold.tsv', ...CLASSES }];
  const { submit } = await benchmarkOf(
    { tasks, seeds: files.length },
    { 'gold.tsv': tsv(gold, 'label') },
  );
  const { problems, warnings, findings } = await submit(
    Object.fromEntries(files.map((file, seed) => [`seed-${seed}/T.tsv`, file])),
  );
  expect(problems).toEqual([]);
  return [...warnings, ...findings];
}
const beside = (first: string, second: string, cells: string[]) =>
  tsv(
    gold.map((label, row) => `${label}\t${cells[row]}`),
    `${first}\t${second}`,
  );

describe('a copy of the gold', () => {
  it('is noticed beside outputs that are no valid labels', async () => {
    const said = await scored(beside('label', 'bert', cycle(['LABEL_0', 'LABEL_1'], 100)));
    expect(said).toMatchObject([
      { code: 'perfect-score', message: expect.stringContaining('"label"') },
    ]);
  });

  it('is doubted under the name `output`, beside other valid labels', async () => {
    const [doubt] = await scored(beside('output', 'bert', withMistakes(20)));
    expect(doubt).toMatchObject({ code: 'column-assumed', columns: ['output', 'bert'] });
  });

  it('is noticed in one seed of five, too near the others to be outlying', async () => {
    const said = await scored(...[7, 8, 0, 9, 10].map((count) => tsv(withMistakes(count))));
    expect(said).toMatchObject([
      { code: 'perfect-score', message: expect.stringContaining('seed "2"') },
    ]);
  });

  it('is not assumed of good predictions', async () => {
    expect(await scored(tsv(gold))).toEqual([]);
    expect(await scored(tsv(withMistakes(1), 'label'))).toEqual([]);
    expect(await scored(...[0, 1, 3].map((count) => tsv(withMistakes(count))))).toEqual([]);
  });
});

it('one broken seed of five is outlying', async () => {
  const shifted = tsv([NLI[0], ...gold.slice(0, -1)]);
  const said = await scored(shifted, ...[20, 21, 22, 23].map((count) => tsv(withMistakes(count))));
  expect(codes(said)).toEqual(['outlying-seed']);
});
