import { DEFAULT_LIMITS, InputError, readTable } from '@holdout/formats';
import fc from 'fast-check';

const tableOf = (bytes: Buffer, limits = DEFAULT_LIMITS) =>
  readTable(
    { name: 'file', read: () => Promise.resolve(bytes) },
    { limits, headerNames: ['index'] },
  );

const LABELS = [
  '0',
  '1',
  '10',
  'yes',
  'yes ',
  'no',
  '',
  ' ',
  'é',
  '好',
  '"a"',
  '\ud800',
  'a,b',
  'a;b',
];
const FLAWS: ((line: string) => string)[] = [
  (line) => `0${line}`,
  (line) => ` ${line}`,
  (line) => `${line}\t`,
  (line) => `${line},`,
  (line) => `${line}\n`,
  (line) => `${line}\n${line}`,
  (line) => `${line}"`,
  (line) => line + 'x'.repeat(40),
  (line) => line.slice(1),
  (line) => line.slice(0, 1),
  (line) => line.replace(/^\d+/, '$&.0'),
  (line) => line.replace(/^10/, '0:'),
];

const files = fc
  .record({
    above: fc.constantFrom('', 'index|label\n', 'Résumé\n\nindex|label\n', 'sep=|\nindex|label\n'),
    delimiter: fc.constantFrom('\t', '\t', ',', ';', '1', '§'),
    labels: fc
      .subarray(LABELS, { minLength: 1, maxLength: 4 })
      .chain((some) => fc.array(fc.constantFrom(...some), { maxLength: 110, size: 'max' })),
    flaws: fc.array(fc.tuple(fc.nat(), fc.constantFrom(...FLAWS)), { maxLength: 1 }),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    end: fc.constantFrom('', '\n', '\n', '\n\n'),
    encoding: fc.constantFrom('utf8' as const, 'utf16le' as const),
  })
  .map(({ above, delimiter, labels, flaws, lineEnd, end, encoding }) => {
    const lines = labels.map((label, row) => `${row}|${label}`);
    for (const [at, flaw] of flaws) lines[at % lines.length] = flaw(lines[at % lines.length] ?? '');
    const text = `\uFEFF${above}${lines.join('\n')}${end}`;
    return Buffer.from(text.replaceAll('|', delimiter).replaceAll('\n', lineEnd), encoding);
  });

describe('counted rows', () => {
  it('are what forEachRow visits, whenever a table gives them', async () => {
    let given = 0;
    const property = fc.asyncProperty(files, async (bytes) => {
      const table = await tableOf(bytes, { ...DEFAULT_LIMITS, fieldBytes: 32 }).catch((error) => {
        if (!(error instanceof InputError)) throw error;
      });
      const counted = table?.countedRows?.();
      if (!table || !counted) return;
      given++;
      const visited: string[][] = [];
      expect(table.forEachRow((cells) => visited.push([...cells]))).toBe(counted.of.length);
      expect(Array.from(counted.of, (at, row) => [`${row}`, counted.spellings[at]])).toEqual(
        visited,
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 2000 });
    expect(given).toBeGreaterThan(150);
  });

  it('tell a thousand labels apart, and give up at too many', async () => {
    const countedOf = async (length: number) => {
      const labels = Array.from({ length }, (_, row) => `class ${row}`);
      const lines = [...labels, ...labels].map((label, row) => `${row}\t${label}\n`);
      return { labels, counted: (await tableOf(Buffer.from(lines.join('')))).countedRows?.() };
    };
    const { labels, counted } = await countedOf(1000);
    expect(counted?.spellings).toEqual(labels);
    expect([...counted!.of]).toEqual([...labels.keys(), ...labels.keys()]);
    expect((await countedOf(9000)).counted).toBeUndefined();
  });
});
