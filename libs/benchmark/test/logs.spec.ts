import { evaluateSubmission } from '@holdout/benchmark';
import { DEFAULT_LIMITS, openUploads } from '@holdout/formats';
import { benchmarkOf, codes, cycle, type Files, sourceOf } from './harness.js';
import {
  batchRow,
  failedBatchRow,
  HARNESS_RESULTS,
  harnessRow,
  inspectEval,
  inspectJson,
  inspectSample,
  jsonl,
  samplesName,
  TIME,
} from './samples/logs.js';

const TASK = { name: 'Quiz', type: 'multiple-choice', metrics: ['accuracy'], gold: 'gold.tsv' };
const ANSWERS = ['B', 'C', 'A', 'D'];
const BY_ROW = `answer\n${ANSWERS.join('\n')}\n`;
const withIds = (ids: unknown[]) =>
  `id\tanswer\n${ids.map((id, at) => `${String(id)}\t${ANSWERS[at]}\n`).join('')}`;
const IDS = ['w', 'x', 'y', 'z'];
const SAMPLES = samplesName('quiz');

/** The score and the warnings' codes, or else the problems' codes. */
async function read(gold: string, files: Files, keys = {}) {
  const { submit } = await benchmarkOf({ tasks: [TASK], ...keys }, { 'gold.tsv': gold });
  const { problems, warnings, result } = await submit(files);
  return result ? [result.score.median, ...codes(warnings)] : codes(problems);
}

const harnessLog = (docOf: (at: number) => object = () => ({}), order = [0, 1, 2, 3]) =>
  jsonl(order.map((at, docId) => harnessRow(docId, ANSWERS[at], docOf(at))));

describe("a log's own gold and scores", () => {
  const mine = ['B', 'C', 'A', 'A'];
  const samples = (claims: string[]) =>
    IDS.map((id, at) => inspectSample(id, mine[at], 1, claims[at]));
  const likelihoods = (letter: string) => [...'ABCD'].map((one) => (one === letter ? -1 : -2));
  const rows = (claims: string[], outputOf: (letter: string) => string | number[]) =>
    jsonl(IDS.map((id, at) => harnessRow(at, outputOf(mine[at]), { id }, claims[at])));
  const LOGS: Record<string, (claims: string[]) => Promise<Buffer> | string> = {
    'text.jsonl': (claims) => rows(claims, String),
    'likelihoods.jsonl': (claims) => rows(claims, likelihoods),
    'run.json': (claims) => inspectJson(samples(claims)),
    'run.eval': (claims) => inspectEval(samples(claims)),
    'batch.jsonl': (claims) =>
      jsonl(
        IDS.map((id, at) => ({
          ...batchRow(id, mine[at]),
          target: claims[at],
          answer: claims[at],
        })),
      ),
  };

  it.each(Object.keys(LOGS))('change nothing in %s', async (name) => {
    const { submit } = await benchmarkOf({ tasks: [TASK] }, { 'gold.tsv': withIds(IDS) });
    const first = await submit({ [name]: await LOGS[name](ANSWERS) });
    expect(first.result?.score.median).toBe(75);
    for (const claims of [mine, cycle(['A'], 4), cycle([''], 4)]) {
      expect(await submit({ [name]: await LOGS[name](claims) })).toEqual(first);
    }
  });

  it('may be NaN, as Python writes it, beside a document of any length', async () => {
    const log = harnessLog((at) => ({ id: at, image: at === 0 ? 'x'.repeat(2 ** 20 + 1) : '' }))
      .replaceAll('"exact_match":1', '"exact_match": NaN, "low": -Infinity')
      .replace('"doc_id":0,"doc":', '"doc_id": 0, "doc": ');
    expect(await read(BY_ROW, { [SAMPLES]: log })).toEqual([100]);
  });
});

describe("the harness's documents", () => {
  const REVERSED = [3, 2, 1, 0];

  it.each(['holdout_id', 'id', 'question_id'])(
    'are joined by their %s, in any order',
    async (key) => {
      for (const [gold, ids] of [
        [withIds(IDS), IDS],
        [BY_ROW, [0, 1, 2, 3]],
      ] as const) {
        const log = harnessLog((at) => ({ [key]: ids[at] }), REVERSED);
        expect(await read(gold, { [SAMPLES]: log })).toEqual([100]);
      }
    },
  );

  it('are joined by position only with a warning', async () => {
    for (const log of [harnessLog(), harnessLog((at) => ({ id: IDS[at] }))]) {
      expect(await read(BY_ROW, { [SAMPLES]: log })).toEqual([100, 'joined-by-position']);
    }
  });

  const twice = jsonl([harnessRow(0, 'B'), harnessRow(1, 'C')]);
  it.each<[string, string, Files, string]>([
    ['ids that count from 1', withIds([1, 2, 3, 4]), { [SAMPLES]: harnessLog() }, 'unknown-ids'],
    ['ids that the log lacks', withIds(IDS), { [SAMPLES]: harnessLog() }, 'unknown-ids'],
    [
      "another task's holdout_id",
      BY_ROW,
      { [SAMPLES]: harnessLog((at) => ({ holdout_id: IDS[at] })) },
      'unknown-ids',
    ],
    [
      'two ids that disagree',
      BY_ROW,
      { [SAMPLES]: harnessLog((at) => ({ id: at, idx: 3 - at })) },
      'ambiguous-ids',
    ],
    ['a run with --limit', BY_ROW, { [SAMPLES]: twice }, 'missing-ids'],
    [
      'positions that start again',
      BY_ROW,
      { [samplesName('quiz_a')]: twice, [samplesName('quiz_b')]: twice },
      'repeated-ids',
    ],
    [
      'two runs in one file',
      BY_ROW,
      { [SAMPLES]: harnessLog() + harnessLog(undefined, REVERSED) },
      'bad-log',
    ],
    ['results alone', BY_ROW, { [`results_${TIME}.json`]: HARNESS_RESULTS }, 'bad-log'],
    [
      'a log-likelihood of nan',
      BY_ROW,
      { [SAMPLES]: jsonl([harnessRow(0, ['nan', -1])]) },
      'bad-log',
    ],
  ])('are refused for %s', async (_, gold, files, code) => {
    expect((await read(gold, files))[0]).toBe(code);
  });

  it('lose the requests that acc_mutual_info adds', async () => {
    const prompts = { gen_args_0: { arg_0: 'Which?' }, gen_args_2: { arg_0: '' } };
    const row = { ...harnessRow(0, [-3, -2, -1, -4], { id: 'w' }), arguments: prompts };
    expect(await read(withIds(['w']), { [SAMPLES]: jsonl([row]) })).toEqual([100]);
  });

  it('are refused as log-likelihoods where a task takes text', async () => {
    const tasks = [{ ...TASK, type: 'short-answer', metrics: ['exact-match'] }];
    const log = jsonl(ANSWERS.map((_, at) => harnessRow(at, [-1, -2])));
    expect(await read(BY_ROW, { [SAMPLES]: log }, { tasks })).toEqual(['bad-log']);
  });
});

describe("the harness's output folder", () => {
  const part = (rows: number[], isRight = true) =>
    jsonl(rows.map((at, docId) => harnessRow(docId, isRight ? ANSWERS[at] : 'E', { id: IDS[at] })));
  const LATER = '2026-03-02T10-00-00.5';
  const run = (folder: string, task: string, time = TIME, isRight = true) => ({
    [`${folder}/results_${time}.json`]: HARNESS_RESULTS,
    [`${folder}/${samplesName(`${task}_art`, time)}`]: part([2, 0]),
    [`${folder}/${samplesName(`${task}_law`, time)}`]: part([1, 3], isRight),
  });

  it.each(['quiz', 'other'])('is one run, with subjects of the task %s', async (task) => {
    expect(await read(withIds(IDS), run('out/org__model', task))).toEqual([100]);
  });

  it('comes before other files, and is never passed over for the questions beside it', async () => {
    const files = { ...run('logs', 'other'), 'gold.tsv': withIds(IDS).replace('B', 'E') };
    expect(await read(withIds(IDS), files)).toEqual([100]);
    const both = { ...run('logs', 'holdout_quiz'), 'data/holdout_quiz.jsonl': '{}' };
    expect(await read(withIds(IDS), both)).toEqual(['duplicate-files']);
  });

  it('may have subjects that were run at different times', async () => {
    const files = {
      [samplesName('quiz_art')]: part([2, 0]),
      [samplesName('quiz_law', LATER)]: part([1, 3]),
    };
    expect(await read(withIds(IDS), files)).toEqual([100]);
  });

  it('is refused if it holds two runs, unless they are seeds', async () => {
    const two = (first: string, second: string) => ({
      ...run(first, 'quiz'),
      ...run(second, 'quiz', LATER, false),
    });
    expect(await read(withIds(IDS), two('out', 'out'))).toEqual(['duplicate-files']);
    expect(await read(withIds(IDS), two('seed-1/m', 'seed-2/m'), { seeds: 2 })).toEqual([75]);
  });

  it('gives each task of a suite its own subjects', async () => {
    const tasks = [TASK, { ...TASK, name: 'T' }];
    const files = { ...run('out', 'quiz'), ...run('out', 't', TIME, false) };
    expect(await read(withIds(IDS), files, { tasks })).toEqual([75]);
  });
});

describe("Inspect's samples", () => {
  const numbered = ANSWERS.map((answer, at) => inspectSample(at + 1, answer));

  it('are joined by their numbers from 1, with a warning', async () => {
    for (const gold of [BY_ROW, withIds([1, 2, 3, 4])]) {
      expect(await read(gold, { 'run.json': inspectJson(numbered) })).toEqual([
        100,
        'joined-by-position',
      ]);
    }
  });

  it('are refused if they were numbered after shuffling', async () => {
    const send = async (order: number[]) =>
      read(BY_ROW, {
        'run.eval': await inspectEval(numbered, { shuffled: true, sample_ids: order }),
      });
    expect(await send([1, 2, 3, 4])).toEqual(['ambiguous-ids']);
    expect(await send([3, 1, 4, 2])).toEqual([100, 'joined-by-position']);
  });

  it('must each have every epoch', async () => {
    const log = inspectJson([...numbered, inspectSample(2, 'C', 2)]);
    expect(await read(BY_ROW, { 'run.json': log })).toEqual(['bad-log']);
  });

  it('count as they were last written', async () => {
    const log = await inspectEval([inspectSample(1, null), ...numbered]);
    expect(await read(BY_ROW, { 'run.eval': log })).toEqual([100, 'joined-by-position']);
  });

  it("are found in a suite's folder, whatever the random part of a name spells", async () => {
    const log = await inspectEval(IDS.map((id, at) => inspectSample(id, ANSWERS[at])));
    const name = (task: string) =>
      `logs/2026-03-01T09-30-00+00-00_${task}_3A4B5cDeFgHiJkLmNoPqRs.eval`;
    const tasks = ['A', 'B'].map((one) => ({ ...TASK, name: one }));
    const files = { [name('holdout-a')]: log, [name('holdout-b')]: log, 'logs/logs.json': '{}' };
    expect(await read(withIds(IDS), files, { tasks })).toEqual([100]);
  });

  it('are refused once they are unpacked', async () => {
    const files = {
      'run/header.json': '{}',
      'run/samples/1_epoch_1.json': JSON.stringify(numbered[0]),
    };
    expect(await read(BY_ROW, files)).toEqual(['bad-log']);
  });

  it.each(['run.eval', 'renamed.zip'])(
    'may be more than an archive has members, in %s',
    async (name) => {
      const { testSet, track } = await benchmarkOf({ tasks: [TASK] }, { 'gold.tsv': BY_ROW });
      const send = async (changes: object) => {
        const limits = { ...DEFAULT_LIMITS, ...changes };
        const bundles = await openUploads([sourceOf(name, await inspectEval(numbered))], limits);
        return codes((await evaluateSubmission(testSet, track, bundles, limits)).problems);
      };
      expect(await send({ archiveMembers: 2 })).toEqual([]);
      expect(await send({ unpackedBytes: 500 })).toEqual(['unpacked-size-limit']);
    },
  );
});

describe('a batch', () => {
  const answered = IDS.map((id, at) => batchRow(id, ANSWERS[at]));

  it('counts a failed request as wrong, and says so', async () => {
    const expired = { custom_id: 'z', response: null, error: { code: 'batch_expired' } };
    const log = jsonl([...answered.slice(0, 2), failedBatchRow('y'), expired]);
    expect(await read(withIds(IDS), { 'batch.jsonl': log })).toEqual([50, 'failed-requests']);
  });

  it('is refused if a request is missing or repeated', async () => {
    const log = jsonl([...answered.slice(1), answered[1]]);
    expect(await read(withIds(IDS), { 'batch.jsonl': log })).toEqual([
      'repeated-ids',
      'missing-ids',
    ]);
  });

  it('may be of completions or responses', async () => {
    const withBody = (at: number, body: object) => ({
      ...answered[at],
      response: { status_code: 200, body },
    });
    const output = [
      { type: 'reasoning', content: [{ type: 'text', text: 'A' }] },
      { type: 'message', content: [{ type: 'output_text', text: 'C' }] },
    ];
    const rows = [
      withBody(0, { choices: [{ text: 'B' }] }),
      withBody(1, { output }),
      ...answered.slice(2),
    ];
    expect(await read(withIds(IDS), { 'batch.jsonl': jsonl(rows) })).toEqual([100]);
  });
});
