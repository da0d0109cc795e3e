import { codes, problemsOf } from './harness.js';
import { problem, taskOf } from './task-of.js';

const QRELS = '1 0 11 0\n1 0 12 1\n2 0 21 1\n';
const open = (gold = QRELS) => taskOf({ type: 'retrieval', metrics: 'mrr' }, gold);
const ROWS = [
  [1, 11, 2.5],
  [1, 12, 1.5],
  [2, 21, 0.5],
];
const lines = (write: (query: number, document: number, score: number) => string) =>
  ROWS.map(([query, document, score]) => `${write(query, document, score)}\n`).join('');
const RUN = lines((q, d, s) => `${q} Q0 ${d} 0 ${s} run`);

describe('a run', () => {
  it.each([
    ['UTF-16', Buffer.from(`\ufeff${RUN}`, 'utf16le')],
    ['a Markdown fence', `\`\`\`text\n${RUN}\`\`\`\n`],
    ['a Markdown fence around JSON', '```json\n{"1": [11, 12], "2": [21]}\n```\n'],
    ['commas', RUN.replaceAll(' ', ',')],
    ['commas and spaces', RUN.replaceAll(' ', ', ')],
    ['semicolons and decimal commas', RUN.replaceAll(' ', ';').replaceAll('.', ',')],
    ['quoted cells', RUN.replace(/\S+/g, '"$&"').replaceAll(' ', '\t')],
    ['a header between spaces', `qid Q0 docid rank score tag\n${RUN}`],
    ['a title and an index', `BM25\n,docno,qid,score\n${lines((q, d, s) => `0,${d},${q},${s}`)}`],
    ['ids as floats', lines((q, d, s) => `${q}.0 Q0 ${d}.0 0 ${s} run`)],
    ['three columns with scores', lines((q, d, s) => `${q} ${d} ${s}`)],
    ['ranks from 0', '1\t11\t0\n1\t12\t1\n2\t21\t0\n'],
    ['named ranks', 'qid,pid,rank\n1,12,7\n1,11,3\n2,21,1\n'],
    ['JSON Lines', lines((qid, docid, score) => JSON.stringify({ qid, docid, score }))],
    ['JSON lists', '{"1": [11, "12"], "2": ["21"]}'],
    ['JSON columns', '{"qid": [1, 1, 2], "docno": [11, 12, 21], "score": [2, 1, 0]}'],
    ['ids spelt like column names', `1 Q0 docid 1 0.1 query\n${RUN}`],
  ])('is read with %s', async (_, file) => {
    expect(await (await open()).score(file)).toBe(75);
  });

  it.each([
    ['1 Q0 11 1 nan run\n', problem('not-a-number', 1, 'score')],
    [`${RUN}1 Q0 11 9 0 run\n`, problem('repeated-document', 4, 'Line 1')],
    [`${RUN}2 Q0 22\n`, problem('malformed-line', 4, 'six fields')],
    ['1 Q0 New York 1 2.5 run\n', problem('malformed-line', 1, 'no space')],
    [QRELS, problem('malformed-line', 1, 'six fields')],
    ['1 11 1\n1 12 2\n1 Q0 13 3\n', problem('malformed-line', 3, 'three fields')],
    ['1 11 2\n1 12 1\n', problem('ambiguous-column', undefined, 'ranks or scores')],
    ['1 11 70\n1 12 90\n', problem('ambiguous-column', undefined, 'ranks or scores')],
    ['1 Q0 11 1 1,234 r\n1 Q0 12 2 9.5 r\n', problem('ambiguous-number', 1, 'thousands')],
    ['qid,docno,text\n1,11,a\n', problem('missing-column', undefined, '`score` or `rank`')],
    ['qid,docno,score\n1,,2\n', problem('bad-id', 2, 'empty')],
    ['{"1": 0.5}', problem('malformed-line', 1, 'map of document ids')],
    ['q1 Q0 11 1 1 r\n', problem('unknown-ids', undefined, '"q1"')],
    [`${RUN}1.0 Q0 13 1 1 r\n`, problem('repeated-ids', 4, 'another way')],
    ['# only a comment\n', problem('empty-file', undefined, 'no rows')],
    ['x'.repeat(2 ** 20 + 1), problem('field-too-large', 1, 'line ends')],
  ])('is refused (%#)', async (file, expected) => {
    expect((await (await open()).send(file)).problems).toContainEqual(expected);
  });

  it.each([
    ['1 Q0 12 1 1 r\n', 'missing-queries', 50],
    [`${RUN}3 Q0 1 1 1 r\n`, 'unknown-queries', 75],
    ['1 Q0 11 1 0.1 r\n1 Q0 12 2 0.2 r\n2 Q0 21 1 0 r\n', 'rising-scores', 100],
    ['1 Q0 11 1 0 r\n1 Q0 12 2 0 r\n2 Q0 21 1 0 r\n', 'tied-scores', 100],
  ])('is scored with a warning (%#)', async (file, code, score) => {
    const { warnings, result } = await (await open()).send(file);
    expect([codes(warnings), result?.score.median]).toEqual([[code], score]);
  });
});

describe('qrels', () => {
  it('leave nothing of the judgements in the manifest', async () => {
    const [one, other] = [await open(), await open('2 0 x 0\n1 0 y 3\n2 0 z 0\n2 0 w 0\n')];
    expect(one.testSet.manifest).toEqual(other.testSet.manifest);
  });

  it.each([
    ['1 0 secret high\n', 'not-a-number'],
    ['1 0 secret 1\n1 0 secret 2\n', 'repeated-document'],
    ['1 Q0 secret 1 2.5 run\n', 'malformed-line'],
    ['1 0 secret 0\n', 'constant-gold'],
    ['1 0 secret 1\n1.0 0 b 1\n', 'repeated-ids'],
    ['{"1": ["secret"]}', 'missing-column'],
  ])('are refused without being quoted (%#)', async (gold, code) => {
    const problems = await problemsOf(() => open(gold));
    expect(codes(problems)).toEqual([code]);
    expect(JSON.stringify(problems)).not.toContain('secret');
  });

  it('match an id however its accents are encoded', async () => {
    expect(await (await open('1 0 caf\u00e9 1\n')).score('1 Q0 cafe\u0301 1 1 r\n')).toBe(100);
  });

  it('warn of fractions', async () => {
    const { warnings } = await open('1 0 a 1.0\n1 0 b 0.5\n');
    expect(warnings).toEqual([problem('fractional-grades', 2, '1 row')]);
  });
});
