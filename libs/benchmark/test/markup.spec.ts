import { checkSubmission } from '@holdout/benchmark';
import { DEFAULT_LIMITS } from '@holdout/formats';
import { describeWithReference, readReference } from '@holdout/testing';
import { benchmarkOf, bundleOf, codes, cycle, publicRows, SPLIT_KEY } from './harness.js';
import { jsonLines } from './samples/extractive-qa.js';

type Change = (text: string, row: number) => string;

const WHO = ['The miller', 'A pilot', 'Zoë', 'Her judge', 'Our clerk'];
const WHAT = ["the baker's drum", '6,433 candles', 'a well-made saddle', 'rope, tar and nails'];
const textsOf = (size: number) =>
  Array.from({ length: size }, (_, row) => `${WHO[row % 5]} sold ${WHAT[row % 4]} on day ${row}.`);
const TEXTS = textsOf(40);

const GOLD_OF = {
  'short-answer': (answer: string) => ({ answer }),
  generation: (reference: string) => ({ reference }),
  'extractive-qa': (text: string, row: number) => ({
    context: `Page ${row}. ${text}`,
    answers: { text: [text] },
  }),
};
const METRIC_OF = { generation: 'bleu', 'extractive-qa': 'token-f1', 'short-answer': 'token-f1' };
const TYPES = ['generation', 'extractive-qa'] as const;

/** Drops the findings that any small test set gets. */
const aboutText = (found: { code: string; message: string }[]) =>
  found.filter(({ code }) => !/^few-|interval|perfect/.test(code));

async function taskOf(type: keyof typeof GOLD_OF, gold: object[], keys = {}, metric?: string) {
  const tasks = [{ name: 'T', type, gold: 'gold.jsonl', metrics: [metric ?? METRIC_OF[type]] }];
  const rows = jsonLines(gold.map((row, id) => ({ id, ...row })));
  const benchmark = await benchmarkOf(
    { tasks, ...keys },
    { 'gold.jsonl': rows },
    { splitKey: SPLIT_KEY },
  );
  const fileOf = (texts: string[]) => ({
    'T.jsonl': jsonLines(texts.map((prediction, id) => ({ id, prediction }))),
  });
  const send = async (texts: string[], options = {}) => {
    const outcome = await benchmark.submit(fileOf(texts), benchmark.track, options);
    expect(outcome.problems).toEqual([]);
    // Markup in every word also brings the score down to chance.
    const findings = outcome.findings.filter(({ code }) => code !== 'no-better-than-chance');
    return { ...outcome, said: aboutText([...outcome.warnings, ...findings]) };
  };
  const dryRun = async (texts: string[]) => {
    const { testSet, track } = benchmark;
    const bundles = [bundleOf(fileOf(texts))];
    return (await checkSubmission(testSet.manifest, track, bundles, DEFAULT_LIMITS)).warnings;
  };
  return { ...benchmark, send, dryRun };
}

const before = (mark: string) => (text: string) => mark + text;
const after = (mark: string) => (text: string) => text + mark;
const spaces = (mark: string) => (text: string) => text.replaceAll(' ', mark);
const within = (mark: string) => (text: string) => text.replace(' on', `${mark}on`);

/** Faults whatever the gold holds. */
const FAULTS: [string, Change][] = [
  ['special-tokens', after('</s>')],
  ['special-tokens', after(' [SEP]')],
  ['special-tokens', after('<|im_end|>')],
  ['special-tokens', after('<｜end▂of▂text｜>')],
  ['special-tokens', before('<extra_id_0> ')],
  ['language-codes', before('__de__ ')],
  ['language-codes', before('deu_Latn ')],
  ['language-codes', before('>>fr<< ')],
  ['language-codes', before('<2ja> ')],
  ['language-codes', after('en_XX')],
  ['subword-marks', (text) => text.replace('sold', 'so@@ ld')],
  ['subword-marks', spaces(' ▁')],
  ['subword-marks', spaces('Ġ')],
  ['looks-like-data', (text, row) => `-0.${row}1 ||| ${text}`],
  ['looks-like-data', (text, row) => `H-${row}\t-0.31\t${text}`],
  ['looks-like-data', (text, row) => `${text}\t-${row}.5`],
];

/** Faults unless the gold is written so too. */
const DOUBTS: [string, Change][] = [
  ['special-tokens', within('<n>')],
  ['special-tokens', (text) => `<t> ${text} </t>`],
  ['special-tokens', after('<end_of_turn>')],
  ['special-tokens', before('[/INST] ')],
  ['special-tokens', within(' [X_SEP] ')],
  ['special-tokens', within(' ||| ')],
  ['special-tokens', within(' NEWLINE_CHAR ')],
  ['special-tokens', (text) => `**${text}**`],
  ['special-tokens', (text) => `\\boxed{${text}}`],
  ['special-tokens', within(' <unk> ')],
  ['subword-marks', (text) => text.replace('sold', 'sol ##d')],
  ['subword-marks', spaces(' Ġ')],
  ['escaped-characters', (text) => text.replace("'", '&apos;')],
  ['escaped-characters', (text) => text.replace("'", '&#39;')],
  ['escaped-characters', after('\\n')],
  ['escaped-characters', (text) => text.replace('ë', '\\u00eb')],
  ['escaped-characters', (text) => text.replace('ë', '%C3%AB')],
  ['unusual-characters', (text) => text.replace('6,433', '６,４３３')],
  ['unusual-characters', within('\u200b')],
  ['escaped-characters', within(' -LRB- ')],
  ['escaped-characters', (text) => `\x1b[32m${text}\x1b[0m`],
  ['garbled-characters', (text) => Buffer.from(text).toString('latin1')],
  ['already-tokenised', (text) => text.replace(/[',-]/g, ' $& ')],
  ['already-tokenised', (text) => text.replace("'s", " 's")],
  ['looks-like-data', (text, row) => (row % 4 ? text : `b'${text}'`)],
  ['looks-like-data', (text, row) => (row % 4 ? text : `['${text}']`)],
  ['looks-like-data', (text, row) => `-${row}.25 ${text}`],
  ['looks-like-data', (text, row) => `${row + 1}. ${text}`],
  ['quoted-texts', (text) => (text.includes(',') ? `"${text}"` : text)],
  ['quoted-texts', (text) => `'${text}'`],
  ['repeated-prefix', before('Assistant: ')],
  ['repeated-prefix', before('assistant\n\n')],
  ['repeated-prefix', (text, row) => (row % 4 ? text : `Here is the translation: ${text}`)],
];

const named = (cases: [string, Change][]) =>
  cases.map(([code, change]) => [code, change(TEXTS[0], 0), change] as const);

describe.each(TYPES)('markup in %s', (type) => {
  const taskWith = (gold = TEXTS, keys = {}) => taskOf(type, gold.map(GOLD_OF[type]), keys);

  it('is not seen in plain text, or in a row or two', async () => {
    const { send, dryRun } = await taskWith();
    const texts = TEXTS.with(0, 'Note: <b>a</b> &amp; b').with(1, '"So, he said."');
    expect((await send(texts)).said).toEqual([]);
    expect(await dryRun(texts)).toEqual([]);
  });

  it.each(named(FAULTS))('gives %s for %j, with no look at the gold', async (code, _, change) => {
    const { send, dryRun } = await taskWith();
    const texts = TEXTS.map(change);
    const { warnings, said } = await send(texts);
    expect(codes(warnings)).toEqual([code]);
    expect(codes(said)).toEqual([code]);
    expect(await dryRun(texts)).toEqual(warnings);
  });

  it.each(named(DOUBTS))('gives %s for %j, unless the gold has it', async (code, _, change) => {
    const texts = TEXTS.map(change);
    const [plain, marked] = [await taskWith(), await taskWith(texts)];
    const outcome = await plain.send(texts);
    expect(outcome.warnings).toEqual([]);
    expect(codes(outcome.said)).toEqual([code]);
    expect((await marked.send(texts)).said).toEqual([]);

    expect(codes(await plain.dryRun(texts))).toEqual([code]);
    expect(await marked.dryRun(texts)).toEqual(await plain.dryRun(texts));
  });

  it('is not excused by another mark in the gold', async () => {
    const gold = TEXTS.map((text) => `<b>${text}</b>`);
    const { said } = await (await taskWith(gold)).send(gold.map(within('<n>')));
    expect(said).toMatchObject([{ message: expect.stringMatching(/^T: 40 of 40 .*"<n>"/) }]);
  });

  it("is judged on the public rows by the public rows' gold alone", async () => {
    const all = textsOf(200);
    const keys = { feedback: 'sealed' };
    const plain = await taskWith(all, keys);
    const isPublic = publicRows(plain.testSet);
    const tagged = all.map(within('<n>'));
    const gold = all.map((text, row) => (isPublic[row] ? text : tagged[row]));
    const rows = all.map(GOLD_OF[type]).map((row, at) => ({
      ...row,
      ...(type === 'generation' ? { reference: gold[at] } : { answers: { text: [gold[at]] } }),
    }));
    const { send, testSet } = await taskOf(type, rows, keys);
    expect(publicRows(testSet)).toEqual(isPublic);
    expect(codes((await send(tagged, { bases: ['public'] })).said)).toEqual(['special-tokens']);
    expect((await send(tagged, { bases: ['private'] })).said).toEqual([]);
  });
});

describe('markup', () => {
  it('is no fault in an answer that was cut from its passage', async () => {
    const texts = TEXTS.map((text) => `<P> ${text.replace(/[',-]/g, ' $& ')} </P>`);
    const gold = texts.map((context, row) => ({ context, answers: { text: [`day ${row}`] } }));
    expect((await (await taskOf('extractive-qa', gold)).send(texts)).said).toEqual([]);
  });

  it('is no fault where the metric cannot see it', async () => {
    const { send } = await taskOf('generation', TEXTS.map(GOLD_OF.generation), {}, 'rouge1');
    expect((await send(TEXTS.map((text) => text.replace(/[',-]/g, ' $& ')))).said).toEqual([]);
  });

  it('is found in every tenth row of a file that is larger than the sample', async () => {
    const texts = cycle(TEXTS, 10_000);
    const { dryRun } = await taskOf('generation', texts.map(GOLD_OF.generation));
    const warnings = await dryRun(
      texts.map((text, row) => (row % 10 === 1 ? `${text}<q></s>` : text)),
    );
    expect(warnings).toMatchObject([{ message: expect.stringMatching(/^1,000 of 10,000 /) }]);
  });
});

describeWithReference('markup in sound real outputs', () => {
  it.each([
    [
      'translation',
      'bleu',
      'wmt22/generaltest2022.de-en.ref.A.en',
      'wmt22/generaltest2022.de-en.hyp.Online-B.en',
    ],
    ['summarization', 'rouge1', 'headlines/sum.ref.eng', 'headlines/sum.sys1.eng'],
    ['summarization', 'rouge1', 'cnndm/references.jsonl', 'cnndm/bart_out.jsonl'],
    ['squad', 'token-f1', 'dev-v2.0.json.gz', 'predictions/v2.0-bert-single.json'],
  ])(
    'is not seen in %s (%#)',
    async (folder, metric, gold, predictions) => {
      const type = folder === 'squad' ? 'extractive-qa' : 'generation';
      const { testSet, track, submit } = await benchmarkOf(
        { tasks: [{ name: 'T', type, gold, metrics: [metric] }] },
        { [gold]: readReference(folder, gold) },
      );
      const files = { [predictions.replace(/.*\//, '')]: readReference(folder, predictions) };
      const dryRun = await checkSubmission(
        testSet.manifest,
        track,
        [bundleOf(files)],
        DEFAULT_LIMITS,
      );
      const { status, findings } = await submit(files);
      expect(status).toBe('scored');
      expect(aboutText([...dryRun.warnings, ...findings])).toEqual([]);
    },
    60_000,
  );
});

describe("markup in a language model's answers", () => {
  it.each(
    named([
      ['special-tokens', after('<end_of_turn>')],
      ['repeated-prefix', before('Answer: ')],
    ]),
  )('gives %s for the short answer %j, unless the gold has it', async (code, _, change) => {
    const texts = TEXTS.map(change);
    const [plain, marked] = await Promise.all(
      [TEXTS, texts].map((gold) => taskOf('short-answer', gold.map(GOLD_OF['short-answer']))),
    );
    expect(codes((await plain.send(texts)).said)).toEqual([code]);
    expect(codes(await plain.dryRun(texts))).toEqual([code]);
    expect((await marked.send(texts)).said).toEqual([]);
  });

  it.each([
    { preset: 'gsm8k' },
    { type: 'short-answer', metrics: ['numeric-match'], options: { extract: 'last-number' } },
  ])('does no harm where a rule extracts the answer: %j', async (task) => {
    const ids = [...TEXTS.keys()];
    const { submit } = await benchmarkOf(
      { tasks: [{ name: 'T', gold: 'g.jsonl', ...task }] },
      { 'g.jsonl': jsonLines(ids.map((id) => ({ id, answer: `#### ${id}` }))) },
    );
    const rows = ids.map((id) => ({ id, prediction: `Answer: **${id}**</s>` }));
    const { problems, warnings, findings } = await submit({ 'T.jsonl': jsonLines(rows) });
    expect(aboutText([...problems, ...warnings, ...findings])).toEqual([]);
  });

  it('is noticed after the letter of a choice', async () => {
    const letters = cycle(['A', 'B', 'C', 'D'], 40);
    const rows = (key: string, values: string[]) =>
      jsonLines(values.map((value, id) => ({ id, [key]: value })));
    const { submit } = await benchmarkOf(
      { tasks: [{ name: 'T', type: 'multiple-choice', gold: 'g.jsonl', metrics: ['accuracy'] }] },
      { 'g.jsonl': rows('answer', letters) },
    );
    const marked = letters.map((letter, row) => (row % 3 ? letter : `${letter}</s>`));
    const { warnings } = await submit({ 'T.jsonl': rows('prediction', marked) });
    expect(codes(warnings)).toEqual(['special-tokens']);
  });
});

it('notices decomposed accents where few texts have an accent', async () => {
  const gold = textsOf(100).map((text, row) => (row < 20 ? text : text.replace('ë', 'e')));
  const { send } = await taskOf('extractive-qa', gold.map(GOLD_OF['extractive-qa']));
  const { said } = await send(gold.map((text) => text.normalize('NFD')));
  expect(codes(said)).toEqual(['decomposed-characters']);
});

it.each(['extractive-qa', 'short-answer'] as const)(
  'a push notices decomposed answers in %s',
  async (type) => {
    const warningsOf = async (texts: string[]) =>
      codes((await taskOf(type, texts.map(GOLD_OF[type]))).warnings);
    expect(await warningsOf(TEXTS.map((text) => text.normalize('NFD')))).toEqual([
      'decomposed-characters',
    ]);
    expect(await warningsOf(TEXTS)).toEqual([]);
  },
);
