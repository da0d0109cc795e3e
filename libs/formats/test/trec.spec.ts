import { decodeText, DEFAULT_LIMITS, InputError, readRun } from '@holdout/formats';
import fc from 'fast-check';

const LIMITS = { ...DEFAULT_LIMITS, problemsPerFile: 1000 };

async function read(bytes: Buffer) {
  const source = { name: 'run', read: () => Promise.resolve(bytes) };
  try {
    const { queries, warnings } = await readRun(source, LIMITS, (query) => query);
    return { queries: [...queries], warnings: warnings.map(({ code }) => code) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { problems: error.problems.map(({ code, line }) => [code, line]) };
  }
}

const plainNumber = (cell: string) =>
  /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(cell) && Number.isFinite(Number(cell))
    ? Number(cell)
    : NaN;

/** A run of six or three columns, with all its text and rows in memory at once. */
function readPlainly(bytes: Buffer, width: number) {
  const problems = [];
  const rows = [];
  for (const [at, text] of decodeText(bytes, 'run').split('\n').entries()) {
    const cells = text.match(/[^ \t]+/g);
    if (!cells || cells[0].startsWith('#')) continue;
    const line = at + 1;
    const hasNotes = width === 6 && cells.length > 6 && !Number.isNaN(plainNumber(cells[3]));
    if (cells.length !== width && !hasNotes) {
      problems.push(['malformed-line', line]);
      continue;
    }
    const id = cells[0].trim();
    const document = cells[width === 6 ? 2 : 1].trim().normalize('NFC');
    const value = plainNumber(cells[width === 6 ? 4 : 2]);
    if ([id, document].some((one) => /^$|\p{Cc}/u.test(one))) problems.push(['bad-id', line]);
    else if (Number.isNaN(value)) problems.push(['not-a-number', line]);
    else rows.push({ id, document, value, line });
  }
  if (rows.every(({ document }) => /^\d+\.0+$/.test(document))) {
    for (const row of rows) row.document = row.document.split('.')[0];
  }

  const ids = [...new Set(rows.map(({ id }) => id))];
  const groups = ids.map((id) => rows.filter((row) => row.id === id));
  for (const group of groups) {
    for (const row of group) {
      const first = group.find(({ document }) => document === row.document);
      if (first !== row) problems.push(['repeated-document', row.line]);
    }
  }
  if (problems.length > 0) return { problems };

  const lists = groups.map((group) => group.map(({ value }) => value));
  const steps = lists.flatMap((list) => list.slice(1).map((value, at) => value - list[at]));
  const allSteps = (sign: number) =>
    steps.length > 0 && steps.every((step) => Math.sign(step) === sign);
  const hasRanks = width === 3 && lists.flat().every(Number.isInteger);
  const counts = (list: number[]) =>
    [0, 1].some((first) => list.every((_, at) => list.includes(first + at)));
  if (hasRanks && (!lists.every(counts) || allSteps(-1))) {
    return { problems: [['ambiguous-column', undefined]] };
  }
  return {
    queries: groups.map((group, at) => [
      ids[at],
      {
        documents: group.map(({ document }) => document),
        values: lists[at].map((value) => (hasRanks ? -value : value)),
        lines: group.map(({ line }) => line),
      },
    ]),
    warnings: hasRanks ? [] : allSteps(1) ? ['rising-scores'] : allSteps(0) ? ['tied-scores'] : [],
  };
}

const QUERIES = ['1', '10', 'a-query-with-a-long-id', 'é'];
const DOCUMENTS: ((number: number) => string)[] = [
  (number) => `${number}`,
  (number) => `${number}.0`,
  (number) => `${number}${number === 3 ? '' : '.00'}`,
  (number) => `passage_of_a_corpus_${number}`,
  (number) => `${['e\u0301', '好', '😀', '\u00a0'][number % 4]}${number}`,
];
const VALUES: ((rank: number, query: number, any: number) => string)[] = [
  (rank) => `${rank + 1}`,
  (rank) => `${rank}`,
  (rank) => `${9 - rank}`,
  (rank) => (9.5 - rank).toFixed(4),
  (rank, query) => `${rank + (query === 2 ? 0.5 : 1)}`,
  () => '0.5',
  (_, __, any) => `${any}`,
  (_, __, any) => any.toFixed(1),
];
const FLAWS: ((line: string) => string)[] = [
  (line) => ` \t${line} `,
  (line) => `${line}\n`,
  (line) => `${line}\n${line}`,
  (line) => `${line}\n#${line}`,
  (line) => `${line} note`,
  (line) => `\ufeff${line}`,
  (line) => `\x7f${line}`,
  (line) => `${line}\n${line.replace(/\s\S+$/, '')}`,
  (line) => line.replace(/\s(?=\S+(\srun)?$)/, '$&x'),
];

/** Comments that long put the rows around them into different pieces of the text. */
const padding = (length: number) => `#${'-'.repeat(length)}\n`;

const runs = fc
  .record({
    width: fc.constantFrom(6, 3),
    rows: fc.array(
      fc.record({
        query: fc.nat(QUERIES.length - 1),
        any: fc.double({ min: -99, max: 99, noNaN: true }),
        flaw: fc.nat(150),
        isPadded: fc.nat(9).map((one) => one === 5),
      }),
      { minLength: 8, maxLength: 24 },
    ),
    isGrouped: fc.boolean(),
    document: fc.constantFrom(...DOCUMENTS),
    value: fc.constantFrom(...VALUES),
    space: fc.constantFrom(' ', '\t'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    hasLastEnd: fc.boolean(),
    mark: fc.constantFrom('', '\ufeff'),
    encoding: fc.constantFrom('utf8', 'utf8', 'utf8', 'utf16le'),
  })
  .map(({ width, rows, isGrouped, document, value, space, lineEnd, hasLastEnd, ...saved }) => {
    const ranks = QUERIES.map(() => 0);
    const ordered = isGrouped ? rows.toSorted((a, b) => a.query - b.query) : rows;
    const lines = ordered.map(({ query, any, flaw, isPadded }, at) => {
      const rank = ranks[query]++;
      const [id, own, score] = [QUERIES[query], document(rank), value(rank, query, any)];
      const line = (width === 6 ? [id, 'Q0', own, rank, score, 'run'] : [id, own, score]).join(
        space,
      );
      // The first rows stay whole, since they decide the format.
      if (at < 5) return line;
      return (isPadded ? padding(140_000) : '') + (FLAWS[flaw]?.(line) ?? line);
    });
    const text = `${saved.mark}${lines.join('\n')}${hasLastEnd ? '\n' : ''}`;
    return { width, bytes: Buffer.from(text.replaceAll('\n', lineEnd), saved.encoding) };
  });

describe('the reader of runs', () => {
  it('gives the queries, warnings and problems that a plain one does', async () => {
    const seen = new Set();
    const property = fc.asyncProperty(runs, async ({ width, bytes }) => {
      const expected = readPlainly(bytes, width);
      for (const code of expected.warnings ?? expected.problems.map(([one]) => one)) seen.add(code);
      expect(await read(bytes)).toEqual(expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 400 });
    expect([...seen].sort()).toEqual([
      ...['ambiguous-column', 'bad-id', 'malformed-line', 'not-a-number', 'repeated-document'],
      ...['rising-scores', 'tied-scores'],
    ]);
  });

  const LONG = padding(200_000);
  const query = (documents: string[], values: number[], lines: number[]) => ({
    queries: [['1', { documents, values, lines }]],
    warnings: [],
  });

  it.each([
    [
      'a byte of Windows-1252',
      Buffer.from(`1 a 2.5\n${LONG}1 é 1.5\n`, 'latin1'),
      query(['a', 'é'], [2.5, 1.5], [1, 3]),
    ],
    ['a NUL byte', Buffer.from(`1 a 2.5\n${LONG}1 \0 1.5\n`), { problems: [['binary-file', 3]] }],
    [
      'the end of a fence',
      Buffer.from(`\`\`\`\n1 a 2.5\n${LONG}1 b 1.5\n\`\`\`\n`),
      query(['a', 'b'], [2.5, 1.5], [2, 4]),
    ],
    [
      'the end of JSON',
      Buffer.from(`{"1": {"a": 2.5,${' '.repeat(200_000)}\n"b": 1.5}}`),
      query(['a', 'b'], [2.5, 1.5], [1, 1]),
    ],
  ])('sees %s far down a file', async (_, bytes, expected) => {
    expect(await read(bytes)).toEqual(expected);
  });
});
