import { parseDefinition, checkSubmission } from '@holdout/benchmark';
import { DEFAULT_LIMITS } from '@holdout/formats';
import { benchmarkOf, bundleOf, codes, cycle, problemsOf, randomOf, yamlOf } from './harness.js';
import { jsonLines } from './samples/extractive-qa.js';
import { problem } from './task-of.js';

const CHOICE = { type: 'multiple-choice', metrics: ['accuracy'] };
const SHORT = { type: 'short-answer', metrics: ['exact-match'] };

const column = (name: string, values: unknown[]) =>
  jsonLines(values.map((value, id) => ({ id, [name]: value })));

async function taskOf(task: object, gold: string | unknown[]) {
  const file = typeof gold === 'string' ? gold : column('answer', gold);
  const benchmark = await benchmarkOf(
    { tasks: [{ name: 'T', gold: 'gold', ...task }] },
    { gold: file },
  );
  const send = (run: string | unknown[], extension = 'jsonl') =>
    benchmark.submit({
      [`T.${extension}`]: typeof run === 'string' ? run : column('prediction', run),
    });
  async function score(run: string | unknown[], extension?: string) {
    const { problems, result } = await send(run, extension);
    expect(problems).toEqual([]);
    return result!.score.median;
  }
  return { ...benchmark, send, score };
}

describe('a multiple-choice task', () => {
  const CHOICES = jsonLines([
    { id: 0, choices: ['no', 'certainly'], answer: 'B' },
    { id: 1, choices: ['red', 'up', 'blue'], answer: 'C' },
  ]);

  it('takes a letter in any case or an index, on either side', async () => {
    const { score } = await taskOf(CHOICE, ['b', 2, 'A', '3', 0]);
    expect(await score([1, ' (c).', '0.0', '**D**', 'a'])).toBe(100);
    expect(await score([-1, 'C or D', 0.5, 'D', null])).toBe(20);
  });

  it.each([
    ['many indices with no 0', cycle([1, 2, 3, 4], 20)],
    ["ARC's mix of letters and indices", cycle(['A', 'B', 'C', '4'], 20)],
  ])('asks where the choices start, given %s', async (_, gold) => {
    expect(codes(await problemsOf(() => taskOf(CHOICE, gold)))).toEqual(['ambiguous-numbering']);
    const { score } = await taskOf({ ...CHOICE, options: { firstIndex: 1 } }, gold);
    expect(await score(cycle(['A', 2, [-2, -3, -1, -4], 'd'], 20))).toBe(100);
  });

  it('warns of predictions that count from 1', async () => {
    const { send } = await taskOf(CHOICE, cycle(['A', 'B', 'C'], 30));
    expect(codes((await send(cycle([1, 2, 3], 30))).warnings)).toEqual(['other-numbering']);
    expect((await send(cycle([0, 1, 2], 30))).warnings).toEqual([]);
  });

  it.each([
    ['csv', 'id,prediction\n0,"[-4.0, -6.0]"\n1,[-inf -3.  -2.5]\n'],
    ['csv', 'id,C,a,B\n1,-2.5,-inf,-3\n0,,-4,-6\n'],
    ['csv', 'id;logprob_1;logprob_2;logprob_3\n0;-4,0;-6,0;nan\n1;-9;-3;-2,5\n'],
    ['tsv', '1\t-9\t-3\t-2.5\n0\t-4\t-6\t-inf\n'],
    ['json', '[[-4, -6, null], [-9, -3, -2.5]]'],
    ['txt', '[-4, -6]\n[-9, -3, -2.5]\n'],
    [
      'jsonl',
      column('log_likelihoods', [
        ['-4', '-6'],
        ['-9', '-3', '-2.5'],
      ]),
    ],
  ])('reads log-likelihoods from the %s %j', async (extension, run) => {
    const { send } = await taskOf({ ...CHOICE, report: ['accuracy-norm'] }, CHOICES);
    const { problems, result, findings } = await send(run, extension);
    expect(problems).toEqual([]);
    expect(Object.values(result!.tasks.T.metrics).map(({ median }) => median)).toEqual([50, 100]);
    expect(codes(findings)).not.toContain('wrong-choice-count');
  });

  it('does not take numeric choices, or wrong ids, for log-likelihoods', async () => {
    const { score, send } = await taskOf(CHOICE, CHOICES);
    expect(await score('id,A,B,prediction\n0,7.5,1,B\n1,9,2,C\n', 'csv')).toBe(100);
    const { problems } = await send('id,A,B,C\n0,-1,-2,\n1,-1,#N/A,-2\n', 'csv');
    expect(problems).toEqual([problem('not-a-number', 3, 'for each choice')]);
    expect((await send('7\t-1.5\t-2\n8\t-3\t-1\n', 'tsv')).status).toBe('rejected');
  });

  it('refuses a list that is not of numbers, and explains one of the wrong length or sign', async () => {
    const { send } = await taskOf({ ...CHOICE, report: ['accuracy-norm'] }, CHOICES);
    expect(
      codes(
        (
          await send([
            [-1, null],
            ['A', 'B'],
          ])
        ).problems,
      ),
    ).toEqual(['not-a-number', 'not-a-number']);
    const { findings, warnings, result } = await send([
      [0.1, 0.3, 0.6],
      [0.4, 0.6],
    ]);
    expect(result!.score.median).toBe(50);
    expect(findings).toContainEqual(problem('wrong-choice-count', undefined, '2 questions'));
    expect(codes(warnings)).toEqual(['not-log-likelihoods']);
  });

  it.each([
    [{}, jsonLines([0, 1].map(() => ({ choices: { text: ['no', 'certainly'] }, answerKey: 'B' })))],
    [{}, `options,answer\n"['no', 'certainly']",B\n['no' 'certainly'],B\n`],
    [
      { choices: ['one', 'two', 'three'] },
      'one,two,three,label\nno,certainly,,1\nno,certainly,,1\n',
    ],
  ])('finds the choices with %j in %j', async (options, gold) => {
    const { score } = await taskOf({ ...CHOICE, metrics: ['accuracy-norm'], options }, gold);
    expect(
      await score([
        [-4, -6],
        [-1, -6],
      ]),
    ).toBe(50);
  });

  it.each([
    ['missing-column', { metrics: ['accuracy-norm'] }, ['A', 'B']],
    ['missing-column', { options: { choices: 'endings' } }, CHOICES],
    ['unknown-label', {}, ['A', 'Secret']],
    ['unknown-label', {}, CHOICES.replace('"C"', '"D"')],
    ['hidden-labels', {}, [-1, -1]],
  ])('refuses gold with %s, and quotes none of it', async (code, keys, gold) => {
    const problems = await problemsOf(() => taskOf({ ...CHOICE, ...keys }, gold));
    expect(codes(problems)).toEqual([code]);
    expect(JSON.stringify(problems)).not.toContain('Secret');
  });

  it('warns of a run at chance, and not of one that knows half', async () => {
    const letters = (seed: string) => randomOf(seed, 400).map((x) => 'ABCD'[Math.floor(4 * x)]);
    const { send } = await taskOf(CHOICE, letters('gold'));
    expect(codes((await send(letters('run'))).findings)).toEqual(['no-better-than-chance']);
    const half = [...letters('gold').slice(0, 200), ...letters('run').slice(200)];
    expect((await send(half)).findings).toEqual([]);
  });
});

describe('a short-answer task', () => {
  it.each([
    jsonLines([{ answer: { value: 'NYC', aliases: ['New York'] } }, { answer: { value: 'Oslo' } }]),
    `answers\n"['NYC', 'New York']"\nOslo\n`,
    'label\n"[""NYC"", ""New York""]"\nOslo\n',
  ])('finds the aliases in %j', async (gold) => {
    expect(await (await taskOf(SHORT, gold)).score(['new york', 'Oslo'])).toBe(100);
  });

  it('tells an interval from a list of aliases', async () => {
    const { score } = await taskOf(SHORT, ['[0, 1]', '[0, 1]', [7, 8]]);
    expect(await score(['[0, 1]', '0', '8'])).toBeCloseTo(200 / 3, 9);
  });

  it('reads lines as they are, with their commas and the empty ones', async () => {
    const { score } = await taskOf({ ...SHORT, metrics: ['numeric-match'] }, [1200, 5, 2500, 7]);
    expect(await score('$1,200.00\n\n2,500\n7.\n', 'txt')).toBe(75);
  });

  it("counts an empty output as wrong, unless it is told to follow SQuAD's script", async () => {
    const script = { ...SHORT, metrics: [{ id: 'exact-match', normalise: 'squad' }] };
    expect(await (await taskOf(SHORT, ['*', 'x'])).score(['', 'x'])).toBe(50);
    expect(await (await taskOf(script, ['*', 'x'])).score(['', 'x'])).toBe(100);
  });

  it('refuses gold that numeric-match could never match', async () => {
    const open = () => taskOf({ ...SHORT, metrics: ['numeric-match'] }, [['five', '5'], 'six']);
    expect(await problemsOf(open)).toEqual([problem('not-a-number', 2, 'exact-match')]);
  });

  it('warns the organiser where a comparison of words would take 35 for 3.5', async () => {
    const warned = async (gold: string[], metrics: unknown[]) =>
      codes((await taskOf({ ...SHORT, metrics }, gold)).warnings);
    for (const number of ['3.5', '-3', '1/2']) {
      expect(await warned([number, '7'], ['exact-match'])).toEqual(['numbers-as-text']);
    }
    expect(await warned(['3.5', '7'], ['token-f1'])).toEqual(['numbers-as-text']);
    expect(await warned(['3.5', '7'], ['numeric-match'])).toEqual([]);
    expect(await warned(['3.5', '7'], [{ id: 'exact-match', normalise: 'gsm8k' }])).toEqual([]);
    expect(await warned(['1,200', '7.', 'F-16'], ['exact-match'])).toEqual([]);
    expect(await warned(['3.5', ...cycle(['Oslo'], 60)], ['exact-match'])).toEqual([]);
  });

  it('warns of special tokens, and of a language that token-f1 cannot split', async () => {
    const gold = cycle(['北京是中国的首都', '长江是最长的河流'], 12);
    const task = { ...SHORT, metrics: ['token-f1'] };
    const { warnings, send } = await taskOf(task, gold);
    expect(codes(warnings)).toEqual(['unfit-tokeniser']);
    expect((await taskOf({ ...task, options: { language: 'zh' } }, gold)).warnings).toEqual([]);
    expect(codes((await send(gold.map((text) => `${text}</s>`))).warnings)).toEqual([
      'special-tokens',
    ]);
  });
});

describe('extraction', () => {
  const task = { ...SHORT, options: { extract: 'is (\\w+)', match: 'last' } };
  const RUN = ['It is red. No, it is blue', '', 'green', 'I cannot say'];

  it('is in the signature, and outputs without an answer are counted and explained', async () => {
    const { send, testSet, track } = await taskOf(task, ['blue', 'red', 'green', 'grey']);
    const { result, findings, warnings } = await send(RUN);
    const { metrics, breakdown } = result!.tasks.T;
    expect(metrics['exact-match']).toMatchObject({
      median: 25,
      signature: 'exact-match|version:1|extract:"is (\\\\w+)"|match:last',
    });
    expect(breakdown).toMatchObject([{ rows: [{ name: 'exact-match', values: [4, 1, 2] }] }]);
    const warning = problem('mostly-unanswered', undefined, '3 of 4 outputs');
    expect([findings[0], warnings]).toEqual([warning, []]);

    const bundle = bundleOf({ 'T.jsonl': column('prediction', RUN) });
    const dryRun = await checkSubmission(testSet.manifest, track, [bundle], DEFAULT_LIMITS);
    expect(dryRun.warnings).toEqual([warning]);
  });

  it("reads the model's text in MMLU-Pro's layout, and not the answer or the extraction beside it", async () => {
    const { score } = await taskOf({ preset: 'mmlu-pro' }, ['A', 'B']);
    const row = (id: number, answer: string) => ({
      question_id: id,
      answer,
      pred: answer,
      generated_text: 'The answer is (A)',
    });
    expect(await score(JSON.stringify([row(0, 'A'), row(1, 'B')]), 'json')).toBe(50);
  });

  it.each([
    [{ extract: 'last-numbr' }, 'one of last-number'],
    [{ extract: '(?<=is )(\\w+)' }, 'RE2'],
    [{ extract: '(?:is)' }, 'no group'],
    [{ extract: '(\\d*)' }, 'empty text'],
    [{ extract: '(a{1000}b{1000}c{1000})' }, 'too complex'],
    [{ extract: { pattern: '(a)' } }, 'in quotes'],
    [{ extract: 'last-number', match: 'last' }, 'needs a pattern'],
  ])('refuses %j', async (options, words) => {
    const tasks = [{ name: 'T', gold: 'gold', ...SHORT, options }];
    const problems = await problemsOf(() => parseDefinition(yamlOf({ tasks })));
    expect(problems).toMatchObject([{ message: expect.stringContaining(words) }]);
  });
});
