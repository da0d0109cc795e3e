import { jest } from '@jest/globals';
import fc from 'fast-check';
import { hashText } from '../src/duplicates/grams.js';
import { normalise } from '../src/normalise.js';
import { PlainIndex, plainKey, plainNormalise } from './plain-index.js';
import { audit } from './tasks.js';

const FOX = 'The quick brown fox jumps over the lazy dog near the river';
const LONG = Array.from({ length: 2500 }, (_, at) => at).join(' ');

const opening = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom(FOX, FOX.toUpperCase(), FOX.slice(0, 45)) },
  { weight: 1, arbitrary: fc.constantFrom('', 'No', '𝒳𐐨𐐨', '?!\ud800', '今天下午我们在图书馆里') },
);
const ending = fc.constantFrom(
  '',
  ' ',
  '!',
  ' a',
  ' b',
  ' é',
  ' 𐐨𐐨',
  ' today',
  ' and then some more',
);
const field = fc.tuple(opening, ending, ending).map((parts) => parts.join(''));
const rowsOf = (width: number, maxLength: number) =>
  fc.array(fc.array(field, { minLength: width, maxLength: width }), {
    minLength: 1,
    maxLength,
    size: 'max',
  });

describe.each(['with', 'without'])('the index, %s WebAssembly', (mode) => {
  const { WebAssembly } = globalThis;
  beforeAll(() => {
    jest.resetModules();
    if (mode === 'without') Object.assign(globalThis, { WebAssembly: undefined });
  });
  afterAll(() => Object.assign(globalThis, { WebAssembly }));

  /** Searches for each row in both indexes, adds some, and says whether any search stopped short. */
  async function compare(rows: string[][], added: number, symmetric: boolean, reserve: number) {
    const { RowReader } = await import('../src/duplicates/rows.js');
    const { TextIndex } = await import('../src/duplicates/text-index.js');
    const reader = new RowReader();
    const fast = new TextIndex(added, rows[0].length, symmetric, reader);
    const plain = new PlainIndex(symmetric, reserve);
    fast.refill(reserve);
    rows.forEach((fields, at) => {
      const row = reader.read({ id: String(at), fields });
      if (!row) return;
      // Validation rows are added without a search.
      if (at % 5 < 4) expect(fast.search(row.fields)).toEqual(plain.search(fields));
      if (at < added) expect(fast.add(row)).toBe(plain.add(fields));
      expect(fast.bounded).toBe(plain.bounded);
    });
    return fast.bounded;
  }

  it('runs as this test means it to', async () => {
    const { startKernels } = await import('../src/duplicates/kernels.js');
    expect(startKernels(0) !== undefined).toBe(mode === 'with');
  });

  it('finds what a plain one finds, in its order, and stops short where it does', async () => {
    const outcomes = new Set<boolean>();
    const rows = fc.constantFrom(1, 2, 2, 3).chain((width) => rowsOf(width, 200));
    const reserve = fc.constantFrom(0, 20_000, 5_000_000);
    const property = fc.asyncProperty(rows, fc.boolean(), reserve, async (all, swap, credit) => {
      const added = Math.ceil(0.8 * all.length);
      outcomes.add(await compare(all, added, swap && all[0].length === 2, credit));
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
    expect(outcomes.size).toBe(2);
  });

  it('does so for a text longer than any before it', async () => {
    await compare([[FOX], [LONG], [`${LONG} more`], [`${FOX} too`]], 2, false, 1000);
  });
});

describe('shortcuts', () => {
  it('normalise ASCII as any other text', () => {
    const ascii = fc.string({ unit: 'binary-ascii', size: 'medium' });
    const property = fc.property(ascii, fc.constantFrom('', '', 'É', LONG), (start, end) => {
      expect(normalise(start + end)).toBe(plainNormalise(start + end));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('do not take texts with one hash for one text', async () => {
    const [a, b] = ['pa1vbt', 'rcw0qw'];
    expect(hashText(a)).toBe(hashText(b));
    const report = await audit({ test: [[a, a]], train: [[b, b]] });
    expect(report.flags).toEqual([]);
  });

  it('find the shared fields that a look at every pair of rows finds', async () => {
    const splits = fc
      .constantFrom(2, 3)
      .chain((width) => fc.tuple(rowsOf(width, 30), rowsOf(width, 30)));
    const property = fc.asyncProperty(splits, async ([test, train]) => {
      const trainKeys = train.map((row) => row.map(plainKey));
      const expected = test.flatMap((row, id) =>
        row
          .map(plainKey)
          .map((key) => trainKeys.flatMap((keys, at) => (key && keys.includes(key) ? at : [])))
          .filter(
            ([first], at, all) => first >= 0 && all.findIndex((one) => one[0] === first) === at,
          )
          .map((holders) => ({ id: `${id}`, otherId: `${holders[0]}`, copies: holders.length })),
      );
      const report = await audit({ test, train });
      expect(report.sharedFields).toMatchObject(expected);
      const flagged = report.flags.filter(({ reason }) => reason === 'shared-field');
      expect(flagged.map(({ id }) => id)).toEqual([...new Set(expected.map(({ id }) => id))]);
      const unlisted = await audit({ test, train }, { listsSharedFields: false });
      expect(unlisted).toEqual({ ...report, sharedFields: [] });
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
