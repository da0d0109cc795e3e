import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { parquetWriteBuffer } from 'hyparquet-writer';
import iconv from 'iconv-lite';
import { benchmarkOf, codes, type Files, problemsOf } from './harness.js';

const TEXTS = ['Ein Bär schläft, tief.', 'Sie rief "Halt" und ging.', 'Die Straße ist leer.'];
const lines = (texts: string[]) => texts.map((text) => `${text}\n`).join('');
const jsonLines = (rows: unknown[]) => lines(rows.map((row) => JSON.stringify(row)));
const rowsOf = (key: string, texts: unknown[] = TEXTS) =>
  texts.map((text, index) => ({ index, [key]: text }));
const parquet = (name: string, data: unknown[]) =>
  Buffer.from(parquetWriteBuffer({ columnData: [{ name, data }] }));

/** chrF sees every character but whitespace, so only texts that were read whole score 100. */
const taskOf = (gold: Files = { 'ref.de': lines(TEXTS) }, keys: object = {}) =>
  benchmarkOf(
    {
      tasks: [
        { name: 'T', type: 'generation', metrics: ['chrf'], gold: Object.keys(gold), ...keys },
      ],
    },
    gold,
  );

function expectPerfect({ problems, result }: any) {
  expect(problems).toEqual([]);
  expect(result.score.median).toBeCloseTo(100, 9);
}

describe('predictions of text', () => {
  const numbered = TEXTS.map((text, at) => `${at}\t${text}`).reverse();
  it.each<[string, string, string | Buffer, string[]?]>([
    ['lines', 'T.txt', lines(TEXTS)],
    ['a mark, CRLF and no last line end', 'T.de', `\ufeff${TEXTS.join('\r\n')}`],
    ['line ends translated twice', 'T.txt', TEXTS.join('\r\r\n')],
    ['CR alone', 'T.txt', TEXTS.join('\r')],
    ['files joined with their marks', 'T.txt', lines(TEXTS.map((text) => `\ufeff${text}`))],
    ['UTF-16', 'T.txt', Buffer.from(`\ufeff${TEXTS.join('\r\n')}`, 'utf16le')],
    ['Windows-1252', 'T.txt', Buffer.from(lines(TEXTS), 'latin1'), ['encoding-assumed']],
    ['a CR in a line', 'T.txt', lines(TEXTS).replace(' ', '\r'), ['stray-carriage-return']],
    ['empty lines at the end', 'T.txt', `${lines(TEXTS)}\n \n`, ['extra-empty-lines']],
    ['lines named as a table', 'T.tsv', lines(TEXTS)],
    ['a table', 'T.tsv', lines(['index\tprediction', ...numbered])],
    ['a table named as text', 'T.txt', lines(['index\tprediction', ...numbered])],
    ['numbered lines', 'T.txt', lines(numbered)],
    ['JSON Lines', 'T.jsonl', jsonLines(rowsOf('translation').reverse())],
    ['JSON Lines named as text', 'T.txt', jsonLines(rowsOf('prediction').reverse())],
    ['JSON Lines of strings', 'T.jsonl', jsonLines(TEXTS)],
    ['a JSON array', 'T.json', JSON.stringify(TEXTS)],
    ['a JSON array named as text', 'T.txt', JSON.stringify(TEXTS, null, 2)],
    ['Parquet', 'T.parquet', parquet('prediction', TEXTS)],
  ])('reads %s', async (_, name, content, warnings = []) => {
    const outcome = await (await taskOf()).submit({ [name]: content });
    expectPerfect(outcome);
    expect(codes(outcome.warnings)).toEqual(warnings);
  });

  it.each([
    [['{"prediction": "a"}', 'b\tc "d', '["e"]']],
    [['"Quoted."', '"So is this."', '"And ""this""."']],
    [['{"a": 1}', '{"a": 2}', '{"a": 3}']],
    [['["a"]', '["b","c"]', '[1]']],
    [['id,text', 'prediction', 'index\tprediction']],
    [['1990\tOne', '2005\tTwo', '2010\tThree']],
    [['[1] A note', 'null', 'NaN']],
  ])('takes the texts %j as they are', async (texts) => {
    const { submit } = await taskOf({ 'ref.jsonl': jsonLines(rowsOf('reference', texts)) });
    expectPerfect(await submit({ 'T.txt': lines(texts) }));
    expectPerfect(await submit({ 'T.jsonl': jsonLines(rowsOf('prediction', texts)) }));
  });

  it('counts an empty line as a segment', async () => {
    const { submit } = await taskOf({ 'ref.en': 'a\nb\nc\nd\n' }, { metrics: ['rouge1'] });
    const { result, warnings } = await submit({ 'T.txt': '\nb\nc\n\n' });
    expect(result!.score.median).toBe(50);
    expect(warnings).toMatchObject([
      { code: 'empty-segments', message: expect.stringMatching(/^2 of 4/) },
    ]);
    expect(result!.tasks.T.breakdown![0].rows.map(({ values }) => values[0])).toEqual([4, 1, 2]);
  });

  it("joins lines in the gold file's order, not in that of its ids", async () => {
    const gold = jsonLines(TEXTS.map((summary, at) => ({ id: 'cab'[at], summary })));
    const outcome = await (await taskOf({ 'ref.jsonl': gold })).submit({ 'T.txt': lines(TEXTS) });
    expectPerfect(outcome);
    expect(codes(outcome.warnings)).toEqual(['joined-by-position']);
  });

  const cut = Buffer.concat([Buffer.from(lines(TEXTS).trim()), Buffer.from([0xc3])]);
  const russian = iconv.encode(lines(['Медведь спит.', 'Она ушла.', 'Пусто.']), 'windows-1251');
  it.each<[string, string, string | Buffer, RegExp]>([
    ['wrong-line-count', 'T.txt', lines(TEXTS.slice(1)), /has 2 lines, but T has 3 segments/],
    ['wrong-line-count', 'T.txt', lines(['prediction', ...TEXTS]), /4 lines.*3 segments.*header/],
    ['wrong-line-count', 'T.txt', TEXTS.join('\n\n'), /5 lines.*An empty line counts/],
    ['empty-file', 'T.txt', '', /is empty/],
    ['bad-encoding', 'T.txt', cut, /partly UTF-8/],
    ['bad-encoding', 'T.txt', russian, /legacy encoding/],
    ['field-too-large', 'T.txt', lines(['a', 'b'.repeat(2 ** 20 + 1), 'c']), /1 MiB/],
    ['generation-log', 'T.txt', 'H-2\t-0.3\tc\nH-0\t-0.1\ta\nH-1\t-0.2\tb\n', /fairseq/],
    ['ambiguous-format', 'T.txt', jsonLines(TEXTS.map((text) => ({ text }))), /\.jsonl/],
    ['ambiguous-format', 'T.csv', 'One\n"Two"\nThree\n', /Add a header/],
    ['not-text', 'T.jsonl', jsonLines(rowsOf('prediction', [['a'], 'b', 'c'])), /one string/],
    ['missing-ids', 'T.jsonl', jsonLines(rowsOf('prediction').slice(1)), /"0"/],
    ['ids-from-one', 'T.txt', '1\ta\n2\tb\n3\tc\n', /from 1 to 3/],
    ['bad-json', 'T.jsonl', lines(TEXTS), /JSON/],
  ])('refuses with %s (%#)', async (code, name, content, message) => {
    const { problems } = await (await taskOf()).submit({ [name]: content });
    expect(codes(problems)).toEqual([code]);
    expect(problems[0].message).toMatch(message);
  });

  it.each<[string | undefined, unknown, string]>([
    ['already-tokenised', 'bleu', 'Sie ging .'],
    [undefined, { id: 'bleu', tokenize: 'none' }, 'Sie ging .'],
    [undefined, 'rouge1', 'Sie ging .'],
    ['subword-marks', 'bleu', 'Die Stra@@ ße'],
    ['subword-marks', 'rouge1', '▁Die ▁Stra ße'],
    ['special-tokens', 'chrf', '<pad> Sie ging.</s>'],
    ['looks-like-data', 'chrf', "['Sie ging.']"],
    ['looks-like-data', 'chrf', 'She left.\tSie ging.'],
    ['decomposed-characters', 'chrf', 'Ein Bär'.normalize('NFD')],
    ['no-sentence-breaks', 'rougeLsum', 'Sie kam. Sie ging.'],
    [undefined, 'rougeLsum', 'Dr. Bär kam.\nSie ging.'],
    [undefined, 'rougeL', 'Sie kam. Sie ging.'],
  ])('gives the warning %s for %j of %j', async (code, metric, text) => {
    const { submit } = await taskOf(undefined, { metrics: [metric] });
    const { warnings } = await submit({ 'T.json': JSON.stringify([text, text, text]) });
    expect(codes(warnings)).toEqual(code ? [code] : []);
  });
});

describe('references', () => {
  const others = ['x', 'y', 'z'];
  const tabbed = (header: string) => lines([header, ...TEXTS.map((text) => `in\t${text}`)]);
  it.each<[string, Files, number, object?]>([
    ['several files', { a: lines(others), 'b.jsonl': jsonLines(rowsOf('target').reverse()) }, 2],
    [
      'lists',
      {
        'a.json': JSON.stringify(
          rowsOf(
            'refs',
            TEXTS.map((t) => ['x', null, t]),
          ),
        ),
      },
      2,
    ],
    ['a data set', { 'a.jsonl': jsonLines(TEXTS.map((summary) => ({ text: 'in', summary }))) }, 1],
    ['Parquet', { 'a.parquet': parquet('highlights', TEXTS) }, 1],
    ['a named column', { 'a.txt': tabbed('en\tde') }, 1, { columns: { label: 'de' } }],
    ['a placed column', { a: tabbed('en\tde') }, 1, { columns: { label: 1 }, header: true }],
  ])('are read from %s', async (_, gold, count, keys = {}) => {
    const outcome = await (await taskOf(gold, keys)).submit({ 'T.txt': lines(TEXTS) });
    expectPerfect(outcome);
    expect(outcome.result!.tasks.T.breakdown![0].rows[1].values).toEqual([count]);
  });

  const withId = (id: string) => jsonLines([{ id, reference: 'secret' }]);
  it.each<[string, Files, object?]>([
    ['unaligned-references', { a: 'secret\nsecret\n', b: 'secret\n' }],
    ['unaligned-references', { 'a.jsonl': withId('p'), 'b.jsonl': withId('q') }],
    ['repeated-ids', { 'a.jsonl': withId('secret') + withId('secret') }],
    ['hidden-labels', { a: '\n\n' }],
    ['empty-file', { a: '' }],
    ['ambiguous-format', { 'a.txt': 'id\treference\nx\tsecret\n' }],
    ['ambiguous-format', { 'a.txt': withId('p') + withId('q') }],
    ['missing-column', { 'a.tsv': 'id\tsecret\nx\tsecret\n' }],
    ['missing-column', { a: 'secret\n' }, { columns: { label: 2 } }],
    ['ambiguous-column', { 'a.tsv': 'id\tref1\tref2\nx\tsecret\tsecret\n' }],
    ['not-text', { 'a.jsonl': jsonLines(rowsOf('translation', ['a', { de: 'secret' }])) }],
    ['not-text', { 'a.jsonl': jsonLines(rowsOf('references', [['secret'], []])) }],
  ])('are refused with %s, and not quoted (%#)', async (code, gold, keys = {}) => {
    const problems = await problemsOf(() => taskOf(gold, keys));
    expect(codes(problems)).toEqual([code]);
    expect(JSON.stringify(problems)).not.toContain('secret');
  });

  it.each([
    ['empty-segments', 'chrf', 'Eins\n\n'],
    ['already-tokenised', 'bleu', 'Sie ging .\n'],
    ['unfit-tokeniser', 'bleu', '今天的天气很好。\n'],
    ['unfit-tokeniser', 'rouge1', 'Медведь спит.\n'],
  ])('get the warning %s with %s', async (code, metric, text) => {
    expect(codes((await taskOf({ a: text }, { metrics: [metric] })).warnings)).toEqual([code]);
  });

  it('leave no trace in the manifest', async () => {
    const [one, other] = [await taskOf(), await taskOf({ a: lines(others), b: 'p\n\nq\n' })];
    expect(one.testSet.manifest).toEqual(other.testSet.manifest);
  });
});

describeWithReference('real generated text through a benchmark', () => {
  const filesOf = (folder: string, paths: string[]) =>
    Object.fromEntries(paths.map((path) => [path, readReference(folder, path)]));
  const scoreOf = async (folder: string, one: any, metrics: object[]) => {
    const { submit } = await taskOf(filesOf(folder, [one.gold].flat()), { metrics });
    const { problems, result } = await submit(filesOf(folder, [one.predictions]));
    expect(problems).toEqual([]);
    return result!.tasks.T.metrics;
  };

  it('scores each translation file as sacreBLEU does', async () => {
    const cases = readReferenceJson('translation', 'cases.json').filter(
      ({ metric }: any) => metric === 'bleu',
    );
    const byFiles = new Map(cases.map((one: any) => [[one.gold, one.predictions].join(), one]));
    expect(byFiles.size).toBeGreaterThan(20);
    for (const one of byFiles.values() as Iterable<any>) {
      const { bleu } = await scoreOf('translation', one, [{ id: 'bleu', ...one.options }]);
      expect(bleu.median).toBeCloseTo(one.expected.score, 9);
    }
  }, 120_000);

  it('scores each summary file as rouge-score does', async () => {
    const ids = ['rouge1', 'rouge2', 'rougeL', 'rougeLsum'];
    for (const one of readReferenceJson('summarization', 'cases.json')) {
      const metrics = ids.map((id) => ({ id, stem: one.options.use_stemmer }));
      const scores = await scoreOf('summarization', one, metrics);
      for (const id of ids)
        expect(scores[id].median).toBeCloseTo(100 * one.expected[id].fmeasure, 9);
    }
  }, 120_000);

  it('scores the multi30k preset, and says what is wrong with real files', async () => {
    const read = (name: string) => readReference('translation', 'multi30k', name);
    const { submit } = await benchmarkOf(
      { preset: 'multi30k', tasks: [{ name: 'Multi30k', gold: 'test.en' }] },
      { 'test.en': read('test_2016_flickr.en') },
    );
    const send = (name: string) => submit({ [name]: read(name) });
    const clean = await send('mbart50.en');
    expect(clean.result!.score.median).toBeCloseTo(46.57299200380993, 9);
    expect(clean.warnings).toEqual([]);
    expect(codes((await send('transformer-cased.en')).warnings)).toEqual(['already-tokenised']);
    expect(codes((await send('empty-submission.en')).problems)).toEqual(['empty-file']);
    const table = await send('mbart50.original.csv');
    expect(table.files[0].column).toBe('EN (generated)');
    expect(table.result!.score.median).toBeCloseTo(46.57299200380993, 9);
    const dev = await submit({ 'val.en': 'A dog.\n'.repeat(1014) });
    expect(codes(dev.problems)).toEqual(['wrong-split']);
  });
});
