/** Invented logs, laid out as each tool writes its own. `claim` is a log's gold and its scores. */
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';

export const jsonl = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

export const TIME = '2026-03-01T09-30-00.123456';
export const samplesName = (task: string, time = TIME) => `samples_${task}_${time}.jsonl`;

export const harnessRow = (docId: number, output: string | unknown[], doc = {}, claim = 'A') => ({
  doc_id: docId,
  doc: { question: 'Which?', answer: claim, ...doc },
  target: claim,
  arguments: { gen_args_0: { arg_0: 'Question: Which?\nAnswer:' } },
  resps: typeof output === 'string' ? [[output]] : output.map((one) => [[String(one), 'False']]),
  filtered_resps: [claim],
  filter: 'none',
  metrics: ['exact_match'],
  exact_match: Number(claim === 'A'),
});

export const HARNESS_RESULTS = JSON.stringify({ results: { quiz: {} }, configs: {}, 'n-shot': {} });

/** A content of null is a request that failed. */
export const inspectSample = (id: string | number, content: unknown, epoch = 1, claim = 'A') => ({
  id,
  epoch,
  input: 'Which?',
  target: claim,
  output: { choices: content === null ? [] : [{ message: { role: 'assistant', content } }] },
  scores: { choice: { value: claim === 'A' ? 'C' : 'I', answer: claim } },
  metadata: {},
});
type InspectSample = ReturnType<typeof inspectSample>;

const inspectHeader = (dataset = {}) => ({
  version: 2,
  eval: { run_id: 'r', task_id: 't', task: 'quiz', dataset },
  plan: { steps: [] },
});

export const inspectJson = (samples: InspectSample[], dataset = {}) =>
  JSON.stringify({ ...inspectHeader(dataset), samples }, null, 1);

export function inspectEval(samples: InspectSample[], dataset = {}) {
  const zip = new ZipFile();
  const add = (name: string, value: object) =>
    zip.addBuffer(Buffer.from(JSON.stringify(value)), name, { mtime: new Date(2000, 0, 1) });
  add('_journal/start.json', inspectHeader(dataset));
  for (const sample of samples) add(`samples/${sample.id}_epoch_${sample.epoch}.json`, sample);
  add('header.json', inspectHeader(dataset));
  zip.end();
  return buffer(zip.outputStream);
}

export const batchRow = (id: string, content: string | null) => ({
  id: 'batch_req_1',
  custom_id: id,
  response: { status_code: 200, body: { choices: [{ message: { role: 'assistant', content } }] } },
  error: null,
});

export const failedBatchRow = (id: string) => ({
  ...batchRow(id, ''),
  response: { status_code: 429, body: { error: { message: 'Slow down' } } },
});

const choices = { name: 'Quiz', type: 'multiple-choice', metrics: ['accuracy'], gold: 'gold.tsv' };

/** q1 is right once in two epochs, q2 twice, and q3 never: its reasoning is no answer. */
const EPOCHS = [
  inspectSample('q2', 'ANSWER: C', 2),
  inspectSample('q1', 'ANSWER: B'),
  inspectSample('q1', null, 2),
  inspectSample('q2', [
    { type: 'text', text: 'So,' },
    { type: 'text', text: 'ANSWER: C' },
  ]),
  inspectSample('q3', [{ type: 'reasoning', reasoning: 'ANSWER: A', text: 'ANSWER: A' }]),
  inspectSample('q3', 'ANSWER: D', 2),
];
const byInspect = {
  task: { ...choices, options: { extract: 'inspect-choice' } },
  gold: { 'gold.tsv': 'id\tanswer\nq1\tB\nq2\tC\nq3\tA\n' },
  score: 50,
};

export const choiceLogs = [
  {
    // All but the second of law are right.
    name: "the harness's log-likelihoods, in a file for each subject",
    task: choices,
    gold: { 'gold.tsv': 'id\tanswer\nlaw/0\tB\nlaw/1\tA\nsea law/0\tC\nsea law/1\tA\n' },
    predictions: {
      [samplesName('quiz_law')]: jsonl([
        harnessRow(1, [-2, -1, -3]),
        harnessRow(0, ['-inf', -9, -10]),
      ]),
      [samplesName('quiz_sea_law')]: jsonl([
        harnessRow(0, [-2, -2, -1]),
        harnessRow(1, [-1, -1, -3]),
      ]),
    },
    score: 75,
  },
  { name: "Inspect's JSON", ...byInspect, predictions: { 'run.json': inspectJson(EPOCHS) } },
  { name: "Inspect's zip", ...byInspect, predictions: { 'run.eval': await inspectEval(EPOCHS) } },
];

const numbers = {
  ...choices,
  type: 'short-answer',
  metrics: ['numeric-match'],
  options: { extract: 'last-number' },
};
const rows = [harnessRow(0, 'So 18.'), harnessRow(1, 'It is 4')];

export const answerLogs = [
  {
    name: "the harness's text, with a row for each filter",
    task: numbers,
    gold: { 'gold.tsv': 'answer\n18\n3\n' },
    predictions: {
      [samplesName('quiz')]: jsonl([...rows, ...rows.map((row) => ({ ...row, filter: 'strict' }))]),
    },
    score: 50,
  },
  {
    // One is right. The others are wrong, refused and failed.
    name: 'a batch with its errors',
    task: numbers,
    gold: { 'gold.tsv': 'id\tanswer\na\t18\nb\t3\nc\t5\nd\t429\n' },
    predictions: {
      'batch_1_output.jsonl': jsonl([batchRow('b', '4'), batchRow('a', '18'), batchRow('c', null)]),
      'batch_1_error.jsonl': jsonl([failedBatchRow('d')]),
    },
    score: 25,
  },
];
