import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { codes, oneTask, problemsOf } from './harness.js';
import { jsonLines } from './samples/extractive-qa.js';
import { conll, EXPORTED, GOLD, PREDICTED, SCORE, TOKENS } from './samples/sequence-labelling.js';

const json = JSON.stringify;
const strict = (scheme: string) => ({ metrics: [{ id: 'entity-f1', mode: 'strict', scheme }] });
const ner = (keys = {}, gold: string | Buffer = conll(GOLD)) =>
  oneTask({ type: 'sequence-labelling', metrics: ['entity-f1'], ...keys }, gold);

const CLEAN = conll(PREDICTED);
const withIds = (tags: string[][]) =>
  tags
    .flatMap((own, row) => own.map((tag, at) => `${row + 1};${TOKENS[row][at]};${tag}\n`))
    .join('');

describe('predictions', () => {
  it.each([
    ['tabs and spaces', CLEAN.replace('\t', '  ').replaceAll('\n', ' \r\n')],
    ['several empty lines', `\n${CLEAN.replaceAll('\n\n', '\n\t\n\n')}\n\n`],
    ['comments', `# sent_id = 1\n# text = I say\n${CLEAN}`],
    ['a title and a header', `My run\n\nword\tprediction\n${CLEAN}`],
    ['the gold before the prediction', `word gold mine\n${conll(PREDICTED, ' O ')}`],
    ['confidences', CLEAN.replace(/(?<=.)\n/g, '\t0.93\n')],
    [
      'commas',
      conll(PREDICTED, ',')
        .replace(',,', '",",')
        .replace('\n",O', '\n"""",O')
        .replaceAll('\n\n', '\n,\n'),
    ],
    ['a column of sentence ids', `sentence_id;token;tag\n${withIds(PREDICTED)}`],
    ['tags alone', CLEAN.replace(/^.*\t/gm, '')],
    ['lower case', CLEAN.replace(/\t.*/g, (tag) => tag.toLowerCase())],
    ['-100 for O', CLEAN.replace('\tO', '\t-100')],
    ['a map of ids', json({ ...PREDICTED })],
    ['a wrapper', json({ predictions: PREDICTED })],
    ['JSON Lines of lists', jsonLines(PREDICTED)],
    [
      'cells of words',
      `id\ttags\n${PREDICTED.map((tags, id) => `${id}\t${tags.join(' ')}\n`).join('')}`,
    ],
  ])('score alike with %s', async (_, file) => {
    const { problems, warnings, result } = await (await ner()).send(file);
    expect([...problems, ...warnings]).toEqual([]);
    expect(result!.score.median).toBeCloseTo(SCORE, 9);
  });

  const swap = <Item>([a, b, c]: Item[]) => [a, c, b];
  it.each([
    ['wrong-row-count', {}, CLEAN.replace('\n\n', '\n'), 1, 'They part at sentence 1'],
    ['misaligned', {}, CLEAN.replace('Mills\tO\n', ''), 7, '3 tags, but the test set has 4'],
    ['misaligned', {}, conll(swap(PREDICTED), '\t', swap(TOKENS)), 7, "test set's sentence 3"],
    ['ragged-row', {}, CLEAN.replace('left\tO', 'I'), 3, '1 column, but most have 2'],
    ['bad-tag', {}, CLEAN.replace('I-PER', '[SEP]'), 2, 'write -100'],
    ['bad-tag', {}, CLEAN.replace('I-PER', 'PER'), 2, '"PER" is neither'],
    ['class-numbers', {}, json(PREDICTED.map((tags) => tags.map(() => 0))), 1, 'labelAliases'],
    ['wrong-scheme', {}, CLEAN.replace('I-PER', 'L-PER'), 2, 'default mode misreads'],
    ['wrong-scheme', strict('IOB2'), CLEAN.replace('I-PER', 'E-PER'), 2, 'start with B, I, O'],
    [
      'unknown-label',
      { labels: ['PER', 'LOC', 'ORG'] },
      CLEAN.replace('I-PER', 'I-PERS'),
      2,
      'mean "PER"',
    ],
    ['missing-ids', {}, json({ 0: PREDICTED[0], 2: PREDICTED[2] }), undefined, '"1"'],
    ['ambiguous-column', {}, `word label mine\n${conll(PREDICTED, ' O ')}`, undefined, 'Name one'],
    ['bad-layout', {}, jsonLines([{ tag: 'O' }, { tag: 'O' }]), undefined, 'one sentence a row'],
    ['empty-file', {}, '\n\n', undefined, 'no sentences'],
  ])('are refused for %s (%#)', async (code, keys, file, line, message) => {
    const { problems } = await (await ner(keys)).send(file);
    expect(new Set(codes(problems))).toEqual(new Set([code]));
    expect(problems[0].line).toBe(line);
    expect(problems[0].message).toContain(message);
  });

  it('are scored with a warning if tokens were rewritten', async () => {
    const { warnings, result } = await (await ner()).send(CLEAN.replace('Mills', 'mills'));
    expect(warnings).toMatchObject([{ code: 'tokens-differ', line: 7 }]);
    expect(result!.score.median).toBeCloseTo(SCORE, 9);
  });

  it('get a warning if they seem to be in another scheme', async () => {
    const { warnings } = await (await ner(strict('IOB2'))).send(CLEAN.replaceAll('B-', 'I-'));
    expect(codes(warnings)).toEqual(['stray-tags']);
  });

  it('may be class numbers that the task declares', async () => {
    const labels = ['O', 'B-PER', 'I-PER', 'B-ORG', 'I-ORG', 'B-LOC'];
    const { send } = await ner({ labels, labelAliases: { ...labels } });
    const { result } = await send(
      json(PREDICTED.map((tags) => tags.map((tag) => labels.indexOf(tag)))),
    );
    expect(result!.score.median).toBeCloseTo(SCORE, 9);
  });

  it('are broken down by type', async () => {
    const { result } = await (await ner()).send(CLEAN);
    expect(result!.tasks.T.breakdown![0].rows).toEqual([
      { name: 'LOC', values: [0, 0, 0, 1] },
      { name: 'ORG', values: [0, 0, 0, 1] },
      { name: 'PER', values: [100, 100, 100, 2] },
    ]);
  });
});

describe('gold', () => {
  const secret = { id: 'SECRET', tags: ['B-SECRET'] };

  it.each([
    ['bad-tag', {}, 'a\tO\n#b\tSECRET\n'],
    ['bad-tag', {}, '#b\tSECRET\na\tO\n'],
    ['unknown-label', { labels: ['PER'] }, 'a\tB-SECRET\n'],
    ['wrong-scheme', {}, 'a\tU-SECRET\n'],
    ['class-numbers', {}, EXPORTED],
    ['class-numbers', { preset: 'conll-2003' }, EXPORTED.replaceAll('ner_tags', 'tags')],
    ['repeated-ids', {}, jsonLines([secret, secret])],
    ['misaligned', {}, jsonLines([{ ...secret, tokens: ['a', 'b'] }])],
    ['missing-column', { columns: { label: 2 } }, 'a\tB-SECRET\n'],
    [
      'missing-column',
      {},
      jsonLines([
        { id: 1, SECRET: ['O'] },
        { id: 2, SECRET: ['O'] },
      ]),
    ],
    ['ambiguous-column', {}, jsonLines([{ ...secret, labels: ['O'] }])],
    ['types-limit', {}, json([Array.from({ length: 2001 }, (_, at) => `B-SECRET${at}`)])],
  ])('is refused for %s, and not quoted (%#)', async (code, keys, gold) => {
    const problems = await problemsOf(() => ner(keys, gold));
    expect(codes(problems)).toEqual([code]);
    expect(json(problems)).not.toContain('SECRET');
  });

  it.each([
    ['stray-tags', strict('IOB2'), conll(GOLD).replaceAll('B-', 'I-')],
    ['no-entities', {}, 'a O\nb O\n'],
    ['exported-classes', { preset: 'conll-2003' }, EXPORTED],
  ])('gets the warning %s', async (code, keys, gold) => {
    expect(codes((await ner(keys, gold)).warnings)).toEqual([code]);
  });

  it('gives one manifest whatever its tags', async () => {
    const other = conll(GOLD.map((tags) => tags.map((_, at) => (at % 2 ? -100 : 'B-X'))));
    expect((await ner({}, other)).testSet.manifest).toEqual((await ner()).testSet.manifest);
  });

  it('refuses an alias that is no tag', async () => {
    expect(codes(await problemsOf(() => ner({ labelAliases: { 1: 'PER' } })))).toEqual([
      'bad-value',
    ]);
  });
});

describeWithReference('real CoNLL files', () => {
  it('score as in seqeval', async () => {
    const cases = readReferenceJson('ner/cases.json');
    expect(cases).toHaveLength(23);
    for (const { gold, predictions, options, expected } of cases) {
      const bytes = readReference('ner', gold);
      const width = String(bytes).split('\n')[0].split(/\s/).length;
      const keys = {
        ...(options.scheme && strict(options.scheme)),
        columns: { label: width + options.goldColumn },
      };
      const { send, testSet } = await ner(keys, bytes);
      const { problems, warnings, result } = await send(readReference('ner', predictions));
      expect(problems).toEqual([]);
      expect(testSet.manifest.tasks[0].size).toBe(options.sentences);
      expect(codes(warnings).includes('tokens-differ')).toBe(options.tokensDifferingFromGold > 0);
      expect(result!.score.median).toBeCloseTo(100 * expected.micro.f1, 9);
      for (const { name, values } of result!.tasks.T.breakdown![0].rows) {
        const { precision, recall, f1, support } = expected.perType[name];
        const wanted = [100 * precision, 100 * recall, 100 * f1, support];
        expect(values).toEqual(wanted.map((value) => expect.closeTo(value, 9)));
      }
    }
  }, 180_000);
});
