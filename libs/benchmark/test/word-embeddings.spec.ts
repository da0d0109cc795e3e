import { codes, problemsOf } from './harness.js';
import { glove, word2vecBinary, word2vecText } from './samples/word-vectors.js';
import { problem, taskOf } from './task-of.js';

const PAIRS = 'cat\tdog\t9.25\ncar\tbus\t8.5\ncat\tcar\t2.75\n';
const VECTORS = { cat: [1, 0], dog: [0.8, 0.6], car: [0.6, 0.8], bus: [0.6, 0.8] };
const similarity = (gold = PAIRS, keys = {}) =>
  taskOf({ type: 'word-similarity', metrics: 'spearman', ...keys }, gold);

describe('a vector file', () => {
  const text = word2vecText(VECTORS);

  it.each([
    ['a byte-order mark and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['CR alone', text.replaceAll('\n', '\r')],
    ['UTF-16', Buffer.from(`\ufeff${glove(VECTORS)}`, 'utf16le')],
    ['tabs and empty lines', `\n${glove(VECTORS).replaceAll(' ', '\t').replaceAll('\n', '\n\n')}`],
    [
      'exponents and signs',
      text.replaceAll('0.8', '+8e-1').replaceAll('0.6', `0.6${'0'.repeat(30)}`),
    ],
    ['decimal commas', text.replaceAll('.', ',')],
    ['a word with spaces', `${glove(VECTORS)}. . . 1 2\n`],
    ['a word that is not UTF-8', Buffer.from(`${glove(VECTORS)}caf\xe9 1 2\n`, 'latin1')],
    [
      'no line ends in binary',
      Buffer.from(word2vecBinary(VECTORS).filter((byte, at) => byte !== 10 || at < 4)),
    ],
  ])('is read with %s', async (_, file) => {
    expect(await (await similarity()).score(file)).toBeCloseTo(50, 9);
  });

  it.each([
    [text.replace('0.8 0.6', '0.8 nan'), problem('bad-vector', 3, '2 finite numbers')],
    [text.replace('0.8 0.6', '1e39 0'), problem('bad-vector', 3, '2 finite numbers')],
    [`999999999999 999999\n${glove(VECTORS)}`, problem('truncated-file', undefined, 'after 4')],
    [word2vecBinary(VECTORS).subarray(0, -4), problem('truncated-file', undefined, 'after 3')],
    [word2vecBinary(VECTORS, Float64Array), problem('bad-vector', undefined, '32-bit')],
    [word2vecBinary({ ...VECTORS, yak: [NaN, 0] }), problem('bad-vector', undefined, '"yak"')],
    [Buffer.from('ba164f2f0c000000', 'hex'), problem('binary-file', undefined, '.vec')],
  ])('is refused (%#)', async (file, expected) => {
    expect((await (await similarity()).send(file)).problems).toContainEqual(expected);
  });

  it.each([text, glove(VECTORS), word2vecBinary(VECTORS)])(
    'is cut at the limit (%#)',
    async (file) => {
      const send = async (vocabularyLimit: number) =>
        (await similarity(PAIRS, { options: { vocabularyLimit } })).send(file);
      const { warnings, result } = await send(3);
      expect(codes(warnings)).toEqual(['vocabulary-limit', 'unknown-words']);
      expect(result!.score.median).toBeCloseTo(50, 9);
      expect(result!.tasks.T.breakdown![0].rows[0].values).toEqual([3, 2, 200 / 3]);
      expect((await send(4)).warnings).toEqual([]);
    },
  );

  it('draws a warning if it is longer than its header says', async () => {
    const { warnings } = await (await similarity()).send(`${text}yak 1 1\n`);
    expect(warnings).toEqual([problem('extra-vectors', 6, '4 words')]);
  });
});

describe('word similarity', () => {
  const SCORES = 'cat\tdog\t0.8\ncar\tbus\t1\ncat\tcar\t0.6\n';

  it.each([
    ['spaces', PAIRS.replaceAll('\t', ' ')],
    ['a header', `Word 1,Word 2,Human (mean)\n${PAIRS.replaceAll('\t', ',')}`],
    ['an unknown header', `left\tright\trating\n${PAIRS}`],
    ['more columns', `word1\tword2\tSimLex999\tSD\n${PAIRS.replaceAll('\n', '\t1\n')}`],
  ])('reads pairs with %s, as gold and as predictions', async (_, file) => {
    const { score, warnings } = await similarity(file);
    expect([await score(SCORES), await score(file), warnings]).toEqual([50, 100, []]);
  });

  it("takes bare scores in the gold file's order", async () => {
    expect(await (await similarity()).score('3\n2\n1\n')).toBe(100);
  });

  it.each([
    [SCORES.replace(/car\tbus.*\n/, ''), problem('missing-ids', undefined, '"CAR BUS"')],
    [`${SCORES}cat\tyak\t1\n`, problem('unknown-ids', 4, '"yak"')],
    [`${SCORES}dog\tcat\t0.1\n`, problem('repeated-ids', 4, 'another score')],
    [SCORES.replace('0.8', 'nan'), problem('not-a-number', 1, 'Write 0')],
    ['word1,word2,x,y\ncat,dog,1,2\n', problem('ambiguous-column', undefined, '`prediction`')],
  ])('refuses scores (%#)', async (file, expected) => {
    expect((await (await similarity()).send(file)).problems).toEqual([expected]);
  });

  it('shows neither the scores nor their order in the manifest', async () => {
    const other = await similarity('cat\tcar\t7\ncat\tdog\t3\ncar\tbus\t1\n');
    expect((await similarity()).testSet.manifest).toEqual(other.testSet.manifest);
  });

  it('names the gold lines that it skips, and no more', async () => {
    const { warnings } = await similarity(`${PAIRS}yak\temu\t7.77?\nyak\t6.66\n`);
    expect(warnings).toEqual([problem('lines-skipped', 4, ': 4, 5.')]);
  });

  it('refuses bad options, and gold without pairs', async () => {
    const options = { vocabularyLimit: 0, ignoreCase: 'maybe' };
    const problems = await problemsOf(() => similarity(PAIRS, { options }));
    expect(codes(problems)).toEqual(['bad-value', 'bad-value']);
    expect(codes(await problemsOf(() => similarity('cat\t1\ndog\t2\n')))).toEqual([
      'missing-column',
    ]);
  });
});

describe('word analogies', () => {
  const QUESTIONS = ': one\na b c dee\na b e eff\n: two\ng h i jay\ng h k ell\n';
  const analogy = (gold = QUESTIONS, keys = {}) =>
    taskOf({ type: 'word-analogy', metrics: 'accuracy', ...keys }, gold);

  it.each([
    ['empty lines at the end', 'dee\n\nx\nell\n\n\n'],
    ['section lines', ': one\ndee\n\n: two\nx\nell\n'],
    ['a header and quotes', 'prediction\r\ndee\r\n""\r\n","\r\nell\r\n'],
    ['ids and no header', '3,ell\n0,dee\n1,\n2,x\n'],
    ['JSON', '["dee", null, "x", "ELL"]'],
  ])('reads answers with %s', async (_, file) => {
    const { score, breakdown } = await (await analogy()).result(file);
    expect(score.median).toBe(50);
    expect(breakdown![0].rows).toEqual([
      { name: 'one', values: [50, 1, 1, 2] },
      { name: 'two', values: [50, 1, 2, 2] },
    ]);
  });

  it('matches a word however its accents are encoded', async () => {
    expect(await (await analogy(': one\na b c caf\u00e9\n')).score('cafe\u0301\n')).toBe(100);
  });

  it('can mind case', async () => {
    const { score } = await analogy(QUESTIONS, { options: { ignoreCase: false } });
    expect(await score('Dee\neff\njay\nell\n')).toBe(75);
  });

  it.each([
    ['dee\neff\njay\n', problem('wrong-row-count', undefined, '4 questions')],
    ['prediction\ndee\neff\njay\n', problem('wrong-row-count', undefined, '3 lines')],
    ['dee\neff\njay 0.9\nell\n', problem('malformed-line', 3, 'more than one word')],
    ['a b c x\na b e x\ng h i x\n', problem('wrong-row-count', undefined, '3 questions')],
    ['a b c x\na b e x\ng h i x\nx\n', problem('malformed-line', 4, 'three words')],
    ['a b c x\na b e x\ng h i x\na b c y\n', problem('repeated-ids', 4, 'another answer')],
    ['', problem('empty-file', undefined, 'empty')],
  ])('refuses answers (%#)', async (file, expected) => {
    expect((await (await analogy()).send(file)).problems).toEqual([expected]);
  });

  it('never answers with a zero vector', async () => {
    const vectors = { a: [1, 0], b: [0, 1], c: [1, 0], nil: [0, 0], dee: [1, -1] };
    expect(await (await analogy()).score(glove(vectors))).toBe(25);
  });

  it('has no word in its manifest or warnings', async () => {
    const other = await analogy(`: all\n${'p q r s\n'.repeat(4)}p q secret\n`);
    expect((await analogy()).testSet.manifest).toEqual(other.testSet.manifest);
    expect(other.warnings).toEqual([problem('lines-skipped', 6, 'four words: 6.')]);
  });

  it('takes accuracy alone, and needs questions', async () => {
    expect(codes(await problemsOf(() => analogy(QUESTIONS, { metrics: 'mcc' })))).toEqual([
      'unfit-metric',
    ]);
    expect(codes(await problemsOf(() => analogy(': one\na,b,c,d\n')))).toEqual(['empty-file']);
  });
});
