import { describeWithReference, readReference } from '../../../testing/reference-data.js';
import {
  benchmarkOf,
  codes,
  cycle,
  NUMBERS,
  publicRows,
  randomOf,
  SPLIT_KEY,
  tsv,
} from './harness.js';
import { taskOf } from './task-of.js';

/** These are about the test set, whatever is submitted. */
const ABOUT_SIZE = ['few-examples', 'few-clusters', 'interval-unreliable'];

async function findingsOf(
  task: object,
  gold: string | Buffer,
  file: string,
  extensions = ['txt', 'txt'],
) {
  const { submit } = await taskOf(task, gold, `gold.${extensions[0]}`);
  const { problems, findings } = await submit({ [`T.${extensions[1]}`]: file });
  expect(problems).toEqual([]);
  return findings.filter(({ code }) => !ABOUT_SIZE.includes(code));
}
const found = async (...given: Parameters<typeof findingsOf>) => codes(await findingsOf(...given));

const draw = (seed: string, length: number, choices: number) =>
  randomOf(seed, length).map((value) => Math.floor(value * choices));
const lines = (rows: unknown[]) => `${rows.join('\n')}\n`;
function shuffled<Row>(rows: Row[]) {
  const keys = randomOf('order', rows.length);
  return [...rows.keys()].sort((a, b) => keys[a] - keys[b]).map((at) => rows[at]);
}
const range = (length: number) => [...Array(length).keys()];

describe('classes', () => {
  const gold = draw('gold', 600, 2);
  const task = (metric: string) => ({ type: 'classification', labels: [0, 1], metrics: [metric] });
  const classify = (metric: string, run: number[]) =>
    found(task(metric), tsv(gold, 'label'), tsv(run), ['tsv', 'tsv']);
  const sound = gold.map((label, at) => (at % 5 === 0 ? 1 - label : label));

  it('are at chance when random, though they beat the largest class', async () => {
    expect(await classify('macro-f1', draw('run', 600, 2))).toEqual(['no-better-than-chance']);
  });

  it.each(['accuracy', 'macro-f1', 'f1', 'mcc'])(
    'are noticed when flipped, by %s',
    async (metric) => {
      expect(await classify(metric, sound)).toEqual([]);
      expect(
        await classify(
          metric,
          sound.map((label) => 1 - label),
        ),
      ).toEqual([expect.stringMatching(/^no-better-than-/)]);
    },
  );
});

describe('numbers', () => {
  const gold = randomOf('gold', 200).map((value) => 5 * value);
  const noise = randomOf('noise', 200);
  const sound = gold.map((value, at) => value + 4 * noise[at]);

  it.each([
    ['sound', sound, []],
    ['sound in a narrow band', sound.map((value) => 0.98 + value / 1000), []],
    ['distances', sound.map((value) => 9 - value), ['negative-correlation']],
    ['collapsed', noise.map((value) => 2.5 + value / 100), ['nearly-constant']],
    ['collapsed to 0', noise.map((value) => (value - 0.5) / 1e5), ['nearly-constant']],
    ['clipped', sound.map((value, at) => (at % 20 ? 5 : value)), ['nearly-constant']],
    ['a row late', [0, ...sound.slice(0, -1)], ['rows-shifted']],
  ])('that are %s', async (_, run, expected) => {
    expect(await found(NUMBERS, tsv(gold, 'label'), tsv(run), ['tsv', 'tsv'])).toEqual(expected);
  });

  it('for pairs of words have a negative correlation too', async () => {
    const pairs = (values: number[]) =>
      lines(values.map((value, at) => `a${at}\tb${at}\t${value}`));
    const task = { type: 'word-similarity', metrics: ['spearman'] };
    const run = `word1\tword2\tprediction\n${pairs(sound.map((value) => -value))}`;
    expect(await found(task, pairs(gold), run, ['tsv', 'tsv'])).toEqual(['negative-correlation']);
  });
});

describe.each(['bleu', 'chrf', 'rougeL'])('texts scored by %s', (metric) => {
  const gold = range(150).map((row) =>
    draw(`text ${row}`, 8, 400)
      .map((word) => (word ** 2).toString(36))
      .join(' '),
  );
  const sound = gold.map((text) => text.replace(/^\w+ \w+/, 'some other'));
  const task = { type: 'generation', metrics: [metric] };

  it.each([
    ['sound', sound, []],
    ['shuffled', shuffled(sound), ['is at or below chance']],
    ['under a title', ['title', ...sound.slice(0, -1)], ['1 row above']],
    ['without a line in the middle', [...sound.toSpliced(75, 1), 'end'], ['1 row below']],
    ['mostly one', sound.map((text, at) => (at % 30 ? 'I do not know' : text)), ['are the same']],
  ])('that are %s', async (_, run, expected) => {
    const findings = await findingsOf(task, lines(gold), lines(run));
    expect(findings.map(({ message }) => message)).toEqual(
      expected.map((words) => expect.stringContaining(words)),
    );
  });
});

describe('answers', () => {
  const answers = range(60).map((at) => (at % 3 ? `loaf${at}` : ''));
  const gold = lines(
    answers.map((text, at) => JSON.stringify({ id: `q${at}`, answers: text ? [text] : [] })),
  );

  it.each([
    ['sound', answers, []],
    ['a dash for none', answers.map((text) => text || '-'), []],
    ['always given', answers.map((text, at) => text || `guess${at}`), ['never-abstains']],
    ['a word for none', answers.map((text) => text || 'Keine Antwort'), ['word-for-no-answer']],
    [
      'a word for half of none',
      answers.map((text, at) => text || (at % 2 ? 'N/A' : '')),
      ['word-for-no-answer'],
    ],
    ['shuffled', shuffled(answers), ['no-better-than-chance']],
  ])('that are %s', async (_, texts, expected) => {
    const run = JSON.stringify(Object.fromEntries(texts.map((text, at) => [`q${at}`, text])));
    const task = { type: 'extractive-qa', metrics: ['token-f1'] };
    expect(await found(task, gold, run, ['jsonl', 'json'])).toEqual(expected);
  });
});

describe('entities', () => {
  const task = { type: 'sequence-labelling', metrics: ['entity-f1'] };
  const starts = draw('starts', 80, 6);
  const conll = (type: (row: number) => string, late = 0) =>
    starts
      .map((start, row) =>
        lines(range(8).map((at) => `w${at} ${at === start + late ? `B-${type(row)}` : 'O'}`)),
      )
      .join('\n');
  const types = (row: number) => (row % 2 ? 'PER' : 'LOC');

  it.each([
    ['in another case', conll((row) => types(row).toLowerCase()), []],
    ['of another name', conll((row) => (row % 2 ? 'PERSON' : 'LOC')), ['unknown-entity-types']],
    ['of another name once', conll((row) => (row ? types(row) : 'GPE')), []],
    ['a token late', conll(types, 1), ['no-better-than-chance']],
  ])('that are %s', async (_, run, expected) => {
    expect(await found(task, conll(types), run)).toEqual(expected);
  });

  it('are judged by the labels of the scored rows alone', async () => {
    const keys = {
      feedback: 'sealed',
      tasks: [{ name: 'T', gold: 'gold.txt', ...task }],
    };
    const load = (gold: string) => benchmarkOf(keys, { 'gold.txt': gold }, { splitKey: SPLIT_KEY });
    const isPublic = publicRows((await load(conll(types))).testSet);
    const { submit, track } = await load(conll((row) => (isPublic[row] ? types(row) : 'ORG')));
    const run = { 'T.txt': conll((row) => (row % 2 ? 'PER' : 'ORG')) };
    const { findings } = await submit(run, track, { bases: ['public'] });
    const { message } = findings.find(({ code }) => code === 'unknown-entity-types')!;
    expect(message).toContain('"ORG"');
    expect(message).not.toContain('LOC');
  });
});

describe('rankings', () => {
  const task = { type: 'retrieval', metrics: ['ndcg@10'] };
  const queries = range(40).map((at) => `q${at}`);
  const gold = lines(queries.flatMap((id) => range(8).map((at) => `${id} 0 ${id}-d${at} 1`)));
  const candidates = (id: string) => range(30).map((at) => `${id}-d${at}`);
  const runOf = (rank: (id: string) => string[]) =>
    JSON.stringify(Object.fromEntries(queries.map((id) => [id, rank(id)])));
  const withSelf = runOf((id) => [id, ...candidates(id)]);
  const byLot = (id: string) =>
    candidates(id)
      .map((document) => `${randomOf(document, 1)[0].toFixed(5)} ${document}`)
      .sort()
      .map((line) => line.split(' ')[1]);

  it.each([
    ['sound', runOf(candidates), []],
    ['spelt otherwise', runOf((id) => candidates(id.toUpperCase())), ['no-judged-documents']],
    ['for other queries', runOf((id) => candidates(`${id}0`)), ['no-judged-documents']],
    ['worst first', runOf((id) => candidates(id).reverse()), ['reversed-ranking']],
    ['in random order', runOf(byLot), ['no-better-than-chance']],
    ['led by the query', withSelf, ['query-finds-itself']],
  ])('that are %s', async (_, run, expected) => {
    expect(await found(task, gold, run, ['txt', 'json'])).toEqual(expected);
  });

  it('lose the query itself with ignoreIdenticalIds, which the signature names', async () => {
    const { submit } = await taskOf({ ...task, options: { ignoreIdenticalIds: true } }, gold);
    const { result, findings } = await submit({ 'T.json': withSelf });
    expect(result!.tasks.T.metrics['ndcg@10']).toMatchObject({
      median: 100,
      signature: 'ndcg@10|version:1|maxResults:0|judgedOnly:false|ignoreIdenticalIds:true',
    });
    expect(codes(findings)).not.toContain('query-finds-itself');
  });
});

describe('analogies', () => {
  const task = { type: 'word-analogy', metrics: ['accuracy'] };
  const gold = lines([': made-up', ...range(40).map((at) => `a${at} b${at} c${at} d${at}`)]);

  it.each([
    ['a quarter right', (at: number) => (at % 4 ? `e${at}` : `d${at}`), []],
    ['the third word', (at: number) => `c${at}`, ['no-better-than-chance']],
  ])('whose answers are %s', async (_, answer, expected) => {
    expect(await found(task, gold, tsv(range(40).map(answer)), ['txt', 'tsv'])).toEqual(expected);
  });
});

describe('a language model', () => {
  const task = {
    type: 'language-modelling',
    metrics: ['bits-per-byte'],
    report: ['token-perplexity'],
  };
  const gold = lines(cycle(['twenty bytes of text'], 12));

  it.each([
    ['trained', -20, 4, []],
    ['uniform over bytes', -20 * Math.log(256), 20, ['no-better-than-chance']],
    ['uniform over tokens', -4 * Math.log(50_257), 4, ['no-better-than-chance']],
  ])('that is %s', async (_, logprob, tokens, expected) => {
    const run = lines(range(12).map((index) => JSON.stringify({ index, logprob, tokens })));
    expect(await found(task, gold, run, ['txt', 'jsonl'])).toEqual(expected);
  });
});

describeWithReference('a real ranking of tweets', () => {
  it('is explained once a spreadsheet has rounded its ids', async () => {
    const task = {
      type: 'retrieval',
      metrics: ['map'],
      columns: { id: 'topic_id', document: 'tweet_id', label: 'check_worthiness' },
    };
    const gold = readReference('shared-tasks/check-worthiness/dev.tsv');
    const run = `topic_id\tdoc_id\tscore\trun\n${readReference('shared-tasks/check-worthiness/predictions/ngram.tsv').toString()}`;
    expect(await found(task, gold, run, ['tsv', 'tsv'])).toEqual([]);
    const rounded = run.replace(/\t(\d{15})\d{4}\t/g, '\t$10000\t');
    const [finding] = await findingsOf(task, gold, rounded, ['tsv', 'tsv']);
    expect(finding.code).toBe('no-judged-documents');
    expect(finding.message).toContain('a spreadsheet');
  });
});
