import fc from 'fast-check';
import { Grams, GramSet } from '../src/duplicates/grams.js';
import { taskReportSchema, type TaskReport } from '../src/index.js';
import { normalise } from '../src/normalise.js';
import { audit, jaccard } from './tasks.js';

const FOX = 'The quick brown fox jumps over the lazy dog near the river';
const RAIN = 'Heavy rain is expected across the north of the country tonight';
const BANK = 'Shares in the bank fell sharply after its chairman resigned';

const flags = (report: TaskReport) => report.flags.map(({ id, reason }) => `${id} ${reason}`);
const codes = (report: TaskReport) => report.advice.map(({ code }) => code);
const labelled = (text: string, label?: string) => ({ fields: [text], label });
const times = <T>(length: number, make: (at: number) => T) =>
  Array.from({ length }, (_, at) => make(at));

describe('duplicates', () => {
  it('tells exact, normalised, near and possible matches apart', async () => {
    const report = await audit({
      test: [FOX, RAIN, BANK, 'abcdefghijklmn', 'Yes', 'Nothing like it'],
      train: [` ${FOX}\n`, `${RAIN.toUpperCase()}!`, `${BANK} today`, 'abcdefghijk', 'Ｙｅｓ'],
    });
    expect(flags(report)).toEqual([
      '0 exact',
      '1 normalised',
      '2 near',
      '3 possible',
      '4 normalised',
    ]);
    // 55 of 61 grams, and 7 of 10: just enough.
    expect(report.duplicates.map((match) => match.similarity)).toEqual([1, 1, 55 / 61, 0.7, 1]);
    expect(report.counts).toMatchObject({ duplicates: 5, exact: 1, validationRows: null });
    expect(taskReportSchema.parse(report)).toEqual(report);
  });

  it('reports nothing just below 0.7', async () => {
    const report = await audit({ test: ['abcdefghijklmnopq'], train: ['abcdefghijklm'] }); // 9 of 13
    expect(report.duplicates).toEqual([]);
  });

  it('does not take grams with one hash for one gram', () => {
    const [a, b] = ['cbfcs', 'ydfoc'];
    expect(new Grams().read(a).hashes[0]).toBe(new Grams().read(b).hashes[0]);
    expect(new GramSet().read(a).jaccard(new GramSet().read(b))).toBe(0);
  });

  it('matches texts without words only if they are equal and not empty', async () => {
    const report = await audit({
      test: ['', ' ', '?!', '...', '!!!!!!!!!!!!'],
      train: ['', '?!', '…', '!!!!!!!!!!!!!'],
    });
    expect(flags(report)).toEqual(['2 exact']);
  });

  it('does not call a long sentence short for lack of spaces', async () => {
    const text = '今天下午我们在图书馆里讨论了明年的研究计划和经费安排';
    expect(flags(await audit({ test: [text], train: [`${text}吧`] }))).toEqual(['0 near']);
  });

  it('compares pairs by field, and swaps them only if the task is symmetric', async () => {
    const splits = {
      test: [
        [FOX, RAIN],
        [BANK, `${RAIN} too`],
        [BANK, ''],
      ],
      train: [
        [RAIN, FOX],
        [RAIN, `${BANK} today`],
        ['Other', ''],
      ],
    };
    const ordered = await audit(splits);
    expect(flags(ordered)).toEqual(['0 shared-field']);
    expect(ordered.sharedFields).toMatchObject([{ otherId: '0', swapped: true, exact: false }]);
    expect((await audit({ ...splits, symmetric: true })).duplicates).toMatchObject([
      { id: '0', trainId: '0', kind: 'normalised', exact: false, swapped: true },
      { id: '1', trainId: '1', kind: 'near', similarity: 55 / 61, swapped: true },
    ]);
  });

  it('compares all splits, and flags a row once for each reason', async () => {
    const report = await audit({
      test: [FOX, RAIN, FOX.toLowerCase(), `${RAIN} too`],
      validation: [FOX, BANK],
      train: [BANK, FOX],
    });
    expect(flags(report)).toEqual(['0 exact', '2 normalised', '2 repeated']);
    expect(report.counts).toMatchObject({ validationDuplicates: 2, validationInTrain: 2 });
    expect(report.repeats).toMatchObject([
      { id: '2', otherId: '0', kind: 'normalised' },
      { id: '3', otherId: '1', kind: 'near' },
    ]);
  });

  it('says that labels conflict, in any copy, without giving them', async () => {
    const report = await audit({
      labelKind: 'other',
      test: [labelled(FOX, 'secret'), labelled(RAIN, 'secret'), labelled(BANK)],
      train: [FOX, RAIN, BANK].map((text) => labelled(text, 'secret')).concat(labelled(FOX, 'x')),
    });
    expect(report.duplicates.map((match) => match.labelsConflict)).toEqual([true, false, null]);
    expect(report.counts.conflicts).toBe(1);
    expect(JSON.stringify(report)).not.toContain('secret');
  });

  it('lets numbers differ by a tenth of their range', async () => {
    const report = await audit({
      labelKind: 'number',
      test: [labelled(FOX, '0'), labelled(RAIN, '5')],
      train: [labelled(FOX, '0.6'), labelled(RAIN, '4.5')],
    });
    expect(report.duplicates.map((match) => match.labelsConflict)).toEqual([true, false]);
  });

  it('lists the ten best texts, the exact one first, and counts beyond them', async () => {
    const report = await audit({
      test: [labelled(FOX, 'a')],
      train: [
        labelled(`${FOX} bank`, 'b'),
        ...times(12, (at) => labelled(FOX + '!'.repeat(at + 1), 'a')),
        ...times(3, () => labelled(FOX, 'a')),
      ],
    });
    expect(report.duplicates.map(({ kind, copies }) => `${copies} ${kind}`)).toEqual([
      '3 exact',
      ...times(9, () => '1 normalised'),
    ]);
    expect(flags(report)).toEqual(['0 exact', '0 normalised', '0 near']);
    expect(report.counts.conflicts).toBe(1);
  });

  it('counts thousands of copies in full', async () => {
    const progress: number[] = [];
    const report = await audit(
      { test: times(1500, () => FOX), train: times(2000, () => FOX) },
      { onProgress: (rows) => progress.push(rows) },
    );
    expect(report.counts).toMatchObject({ duplicates: 1500, exact: 1500, repeats: 1499 });
    expect(report.duplicates[1499].copies).toBe(2000);
    expect(codes(report)).not.toContain('search-bounded');
    expect(progress).toEqual([1000, 2000, 3000, 3500]);
  });

  it('says so when a template makes it stop short, and still finds the exact match', async () => {
    const test = times(600, (at) => `${FOX} ${at}`);
    const report = await audit({ test, train: [test[599]] });
    expect(codes(report)).toContain('search-bounded');
    expect(report.counts).toMatchObject({ duplicates: 600, exact: 1 });
  });

  it('searches in full when one field is the same in every row', async () => {
    const test = times(1500, (at) => [FOX, (1e9 + at * 7_654_321).toString(36).repeat(2)]);
    const report = await audit({ test, train: [[FOX, `${test[900][1]}z`]] });
    expect(codes(report)).not.toContain('search-bounded');
    expect(report.duplicates).toMatchObject([{ id: '900', kind: 'near' }]);
  });

  it('finds every equal pair, and gives true similarities and copies, for any rows', async () => {
    const ending = fc.constantFrom('', ' ', '!', ' a', ' 𝒳𐐨𐐨', ' and then some more');
    const text = fc.tuple(fc.constantFrom(FOX, FOX.toUpperCase(), RAIN, 'No', 'aaaaaa'), ending);
    const field = text.map((parts) => parts.join(''));
    const rows = fc.array(fc.tuple(field, field), { minLength: 1, maxLength: 20, size: 'max' });
    const trimmed = (row: string[]) => row.map((part) => part.trim()).join('|');
    const property = fc.asyncProperty(rows, rows, fc.boolean(), async (test, train, symmetric) => {
      const report = await audit({ test, train, symmetric }, { matchesPerRow: Infinity });
      for (const match of report.duplicates) {
        const [own, other] = [test[+match.id], train[+match.otherId]];
        const faced = match.swapped ? other.toReversed() : other;
        expect(match.similarity).toBe(Math.min(...own.map((part, at) => jaccard(part, faced[at]))));
        expect(match.similarity).toBeGreaterThanOrEqual(0.7);
        expect(match.exact).toBe(trimmed(own) === trimmed(other));
        expect(match.copies).toBe(train.filter((row) => trimmed(row) === trimmed(other)).length);
      }
      const key = (row: string[]) => (symmetric ? row.map(normalise).sort() : row.map(normalise));
      const keys = new Set(train.map((row) => key(row).join('|')));
      const equal = report.duplicates.filter(({ kind }) => kind !== 'near').map(({ id }) => +id);
      expect([...new Set(equal)]).toEqual(
        test.flatMap((row, at) => (keys.has(key(row).join('|')) ? at : [])),
      );
      expect(flags(report).filter((flag) => flag.endsWith('repeated'))).toHaveLength(
        test.length - new Set(test.map((row) => key(row).join('|'))).size,
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
