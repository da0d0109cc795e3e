import { DEFAULT_LIMITS, ProblemList, readTable } from '@holdout/formats';
import fc from 'fast-check';

async function read(text: string, limits = DEFAULT_LIMITS) {
  const source = { name: 'f', read: () => Promise.resolve(Buffer.from(text)) };
  const table = await readTable(source, { limits, headerNames: ['id', 'label'] });
  const problems = new ProblemList('f', limits);
  const rows: string[][] = [];
  const lines: number[] = [];
  table.forEachRow((cells, line) => {
    rows.push(cells.slice(0, table.width));
    lines.push(line);
  }, problems);
  return { header: table.header, rows, lines, problems: problems.toArray() };
}

describe('a delimited table', () => {
  const rows = [
    ['0', 'a'],
    ['1', 'b'],
  ];

  it.each([
    ['id\tlabel\n0\ta\n1\tb\n', [2, 3]],
    ['id,label\r\n0,a\r1,b', [2, 3]],
    ['\n\nid;label\n;\n0;a\n  \n1;b\n\n', [5, 7]],
    ['"id", "label"\r\n\r\n"0", "a"\r\n"1", "b"\r\n', [3, 4]],
    ['\n```csv\nid,label\n0,a\n1,b\n```\n', [4, 5]],
    ['sep=|\nid|label\n0|a\n1|b', [3, 4]],
    ['Run 1, final; really\nid\tlabel\n0\ta\n1\tb', [3, 4]],
    ['Label,\nmodel,bert\nid,label\n0,a\n1,b', [4, 5]],
    ['My "best" run\n"id","label"\n"0","a"\n"1","b"', [3, 4]],
    ['id,label,\n0,a,\n1,b,,', [2, 3]],
  ])('is read from %j', async (text, lines) => {
    expect(await read(text)).toEqual({ header: ['id', 'label'], rows, lines, problems: [] });
  });

  it.each(['0\ta\n1\tb', '0,a,\n1,b,', 'A title\n0;a\n1;b'])(
    'has no header in %j',
    async (text) => {
      expect(await read(text)).toMatchObject({ header: null, rows, problems: [] });
    },
  );

  it('prefers semicolons to decimal commas', async () => {
    expect((await read('0;1,5\n1;2,5')).rows).toEqual([
      ['0', '1,5'],
      ['1', '2,5'],
    ]);
  });

  it('gives the line on which a row starts', async () => {
    const { rows, lines } = await read('id,label\r\n0,"a\r\n\r\n""b"""\r\n1,c\r\n');
    expect([rows[0][1], lines]).toEqual(['a\n\n"b"', [2, 5]]);
  });

  it('reports a row of another width and reads on', async () => {
    const { lines, problems } = await read('id\tlabel\n0\n1\ta\tb\n2\tc');
    expect(lines).toEqual([4]);
    expect(problems).toMatchObject([
      { code: 'ragged-row', line: 2 },
      { code: 'ragged-row', line: 3 },
    ]);
  });

  it.each([
    ['empty-file', undefined, ' \n\n'],
    ['empty-file', undefined, 'id,label\n'],
    ['bad-quoting', 3, 'id,label\n0,"a,b"\n1,"c\n2,d'],
    ['ambiguous-quoting', 2, 'id,text,label\n0,"a,1\n1,b",0\n'],
    ['ambiguous-quoting', 2, 'id\ttext\tlabel\n0\t"a\t1\nbroken\n1\tb"\t0\n'],
    ['field-too-large', 3, `id,label\n0,a\n1,${'é'.repeat(51)}`],
    ['field-too-large', 2, `id,label\n0,"${'a\n'.repeat(51)}"`],
    ['too-many-columns', 1, 'a,'.repeat(20_000)],
  ])('is refused for %s (%#)', async (code, line, text) => {
    await expect(read(text, { ...DEFAULT_LIMITS, fieldBytes: 100 })).rejects.toMatchObject({
      problems: [{ code, ...(line && { line }) }],
    });
  });

  const texts = (...pieces: string[]) =>
    fc.array(
      fc.tuple(...[0, 1].map(() => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 4 }))),
      { minLength: 1 },
    );

  it('keeps every row and label of an unquoted file with lone quotes', async () => {
    const property = fc.asyncProperty(texts('"', '"', 'a', ',', ' '), async (pairs) => {
      const lines = pairs.map(([a, b], at) => `${a}\t${at}\t${b}`);
      const { rows, problems } = await read(['a\tlabel\tb', ...lines].join('\n'));
      expect([rows.map(([, label]) => label), problems]).toEqual([
        pairs.map((_, at) => String(at)),
        [],
      ]);
    });
    await fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  it('gives back what a CSV writer wrote, unless it reads as well unquoted', async () => {
    const property = fc.asyncProperty(
      texts('"', 'a', ',', ';', '\n'),
      fc.constantFrom(',', ';'),
      async (pairs, delimiter) => {
        const written = pairs.map(([a, b], at) => [String(at), a, b, 'x']);
        const escape = (cell: string) =>
          /["\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
        const text = [['id', 'a', 'b', 'label'], ...written]
          .map((row) => row.map(escape).join(delimiter))
          .join('\n');
        const lines = text.split('\n');
        const readsBothWays =
          lines.length > written.length + 1 &&
          lines.every((line) => line.split(delimiter).length === 4);
        if (readsBothWays) await expect(read(text)).rejects.toThrow('depends on which');
        else expect((await read(text)).rows).toEqual(written);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
