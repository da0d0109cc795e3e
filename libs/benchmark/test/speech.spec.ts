import { readFileSync } from 'node:fs';
import { describeWithReference, readReference, readReferenceJson } from '@holdout/testing';
import { benchmarkOf, codes, type Files, problemsOf } from './harness.js';

const lines = (...all: string[]) => all.map((line) => `${line}\n`).join('');
const jsonLines = (rows: object[]) => lines(...rows.map((row) => JSON.stringify(row)));

const taskOf = (gold: Files, keys: object = {}) =>
  benchmarkOf(
    {
      tasks: [{ name: 'T', type: 'generation', metrics: 'wer', gold: Object.keys(gold), ...keys }],
    },
    gold,
  );

/** Scores a case of the reference data, whose files are given, and compares each of its figures. */
async function expectCase({ metric, options, expected }: any, gold: Files, predictions: Files) {
  const isTer = metric === 'ter';
  const lowercase = isTer ? !options.case_sensitive : (options.lowercase ?? false);
  const wanted = isTer
    ? { ter: expected.score }
    : { wer: 100 * expected.wer, cer: 100 * expected.cer };
  const metrics = Object.keys(wanted).map((id) => ({ id, lowercase }));
  const { result, problems } = await (await taskOf(gold, { metrics })).submit(predictions);
  expect(problems).toEqual([]);
  for (const [id, value] of Object.entries(wanted)) {
    expect(result!.tasks.T.metrics[id].median).toBeCloseTo(value, 9);
  }
}

describeWithReference('real transcripts and translations', () => {
  it('give the figures of jiwer and sacreBLEU, from the files as they come', async () => {
    const cases = readReferenceJson('speech', 'cases.json');
    expect(cases).toHaveLength(12);
    const filesOf = (paths: string[]) =>
      Object.fromEntries(
        paths.map((path) => [path.split('/').at(-1), readReference('speech', path)]),
      );
    for (const one of cases) {
      await expectCase(one, filesOf([one.gold].flat()), filesOf([one.predictions]));
    }
  }, 60_000);
});

const EDGE_CASES = new URL('../../metrics/test/fixtures/speech-edge-cases.json', import.meta.url);

it.each<any>(JSON.parse(readFileSync(EDGE_CASES, 'utf8')))('$name', async (edge) => {
  const sets: string[][] = edge.metric === 'ter' ? edge.gold : [edge.gold];
  const references = sets[0].map((_, row) => ({ references: sets.map((set) => set[row]) }));
  const scoring = () =>
    expectCase(
      edge,
      { 'gold.json': JSON.stringify(references) },
      { 'T.json': JSON.stringify(edge.predictions) },
    );
  // A benchmark takes no gold without a word. The library's own tests have these values.
  if (sets.flat().join('') === '')
    expect(codes(await problemsOf(scoring))).toEqual(['hidden-labels']);
  else await scoring();
});

const KALDI = lines('a_1 rain falls softly', 'b_2 good night', 'b_1 the bridge closed');
const PLAIN = lines('rain falls softly', 'good night', 'the bridge closed');
const TEXTS = { b_1: 'the fridge closed', a_1: 'rain falls', b_2: '' };
const written = (spell: (id: string, text: string) => string) =>
  lines(...Object.entries(TEXTS).map(([id, text]) => spell(id, text)));

describe('transcripts with ids', () => {
  it.each([
    ['text', written((id, text) => `${id} ${text}`)],
    ['T.txt', written((id, text) => `${id}\t${text}`.trim())],
    ['T.csv', written((id, text) => `${id} ${text}`)],
    ['T.trn', `;; a comment\n\n${written((id, text) => `${text}\t(${id.toUpperCase()}) `)}`],
    ['T.hyp', written((id, text) => `${text} (${id} -4711)`)],
    [
      'T.json',
      written((id, text) => JSON.stringify({ audio_filepath: id, text: 'x', pred_text: text })),
    ],
    ['T.txt', lines('rain falls', '', 'the fridge closed')],
  ])('are joined, and not scored as words: %s %j', async (name, content) => {
    const { result } = await (await taskOf({ text: KALDI })).submit({ [name]: content });
    expect(result!.score.median).toBe(50);
  });

  it.each([
    ['missing-ids', KALDI, lines('a_1 rain', 'b_1 the bridge')],
    ['repeated-ids', KALDI, KALDI + lines('b_1 again')],
    ['unknown-ids', KALDI, KALDI.replaceAll('_', '-')],
    ['unknown-ids', PLAIN, KALDI],
    ['ambiguous-format', PLAIN, lines('0 rain falls', '1 good night', '2 the bridge')],
    ['ambiguous-format', KALDI, lines('rain (a_1)', 'good night', 'the bridge (b_1)')],
    [
      'ambiguous-format',
      KALDI,
      lines(...['a_1', 'b_1', 'b_2'].map((id) => `${id} 1 0.10 0.32 rain`)),
    ],
    ['segment-too-long', PLAIN, lines('a '.repeat(100_001), '', '')],
  ])('are refused with %s (%#)', async (code, gold, content) => {
    const { problems } = await (await taskOf({ text: gold })).submit({ 'T.txt': content });
    expect(codes(problems)).toContain(code);
  });

  it.each([
    ['a line without one', KALDI + lines('secret words')],
    ['too few lines to tell', lines('B-52 secret words')],
    [
      'ids of letters alone',
      lines(...Array.from({ length: 60 }, (_, at) => `${'u'.repeat(at + 1)} secret`)),
    ],
  ])('are refused as gold, with %s', async (_, text) => {
    const problems = await problemsOf(() => taskOf({ text }));
    expect(codes(problems)).toEqual(['ambiguous-format']);
    expect(problems[0].message).not.toContain('secret');
  });

  it.each([
    ['tags that repeat', lines('so (laughs)', 'well (laughs)', 'no (laughs)')],
    ['digits alone', lines('4711', '0815', '112')],
    ['a script without spaces', lines('今天1号', '明天2号', '后天3号')],
  ])('are not seen in %s', async (_, text) => {
    const { testSet } = await taskOf({ text }, { metrics: 'cer' });
    expect(testSet.manifest.tasks[0]).toMatchObject({ ids: null, size: 3 });
  });

  it('are not looked for in the gold of a translation', async () => {
    const { testSet } = await taskOf({ text: KALDI }, { metrics: 'bleu' });
    expect(testSet.manifest.tasks[0].ids).toBeNull();
  });
});

it("joins NeMo's rows by position where they share a recording", async () => {
  const rows = ['a b', 'c d'].map((text, offset) => ({ audio_filepath: 'x.wav', offset, text }));
  const { submit } = await taskOf({ 'gold.json': jsonLines(rows) });
  const { result } = await submit({
    'T.json': jsonLines(rows.map((row) => ({ ...row, pred_text: 'a d' }))),
  });
  expect(result!.score.median).toBe(50);
});

it('warns where WER joins two words', async () => {
  const { submit } = await taskOf({ text: KALDI });
  const warned = async (space: string) =>
    codes((await submit({ text: KALDI.replace('good ', `good${space}`) })).warnings);
  expect(await warned('\u00a0')).toEqual(['joined-words']);
  expect(await warned(' \t')).toEqual([]);
});

it("warns of sclite's alternatives, and of WER on Chinese", async () => {
  const { warnings } = await taskOf({ text: lines('i { am / was } here', 'so') });
  expect(codes(warnings)).toContain('alternatives-as-words');
  const chinese = { text: lines('今天天气很好我们去公园散步') };
  const unfit = async (metrics: string) =>
    (await taskOf(chinese, { metrics })).warnings.filter(({ code }) => code === 'unfit-tokeniser');
  expect(await unfit('wer')).toMatchObject([{ message: expect.stringContaining('Use `cer`') }]);
  expect(await unfit('cer')).toEqual([]);
});
