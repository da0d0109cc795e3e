import { DEFAULT_LIMITS, openUploads } from '@holdout/formats';
import { type ColumnChoice, evaluateSubmission } from '@holdout/benchmark';
import { describeWithReference, readReference } from '@holdout/testing';
import { benchmarkOf, CLASSES, codes, type Files, NLI, NUMBERS, sourceOf, tsv } from './harness.js';
import { jsonLines } from './samples/extractive-qa.js';

const [E, N, C] = NLI;

/** Each type has a `gold`, and predictions (`mine`) that get `score`. A copy of the gold gets 100. */
const TYPES = {
  classes: { task: CLASSES, gold: [E, N, C, E], mine: [E, N, C, C], score: 75 },
  numbers: { task: NUMBERS, gold: [1.5, 2.5, 3.5, 4.5], mine: [0.5, 2.5, 1.5, 3.5], score: 80 },
  texts: {
    task: { type: 'generation', metrics: ['rouge1'] },
    gold: ['a cat', 'a dog', 'the hen', 'the fox'],
    mine: ['a cat', 'a dog', 'the hen', 'no wolf'],
    score: 75,
  },
  answers: {
    task: { type: 'extractive-qa', metrics: ['exact-match'] },
    gold: ['cat', 'dog', 'hen', 'fox'],
    mine: ['cat', 'dog', 'hen', 'wolf'],
    score: 75,
  },
  tags: {
    task: { type: 'sequence-labelling', metrics: ['entity-f1'] },
    gold: ['B-X O', 'O B-X', 'B-Y O', 'O B-Y'],
    mine: ['B-X O', 'O B-X', 'B-Y O', 'O B-X'],
    score: 75,
  },
};
type Type = keyof typeof TYPES;

async function open(task: object, gold: string, name = 'gold.tsv') {
  const tasks = [{ name: 'T', gold: name, ...task }];
  const { submit, track } = await benchmarkOf({ tasks }, { [name]: gold });
  return async (files: Files, column?: ColumnChoice) => {
    const { problems, warnings, result, ...outcome } = await submit(files, track, { column });
    const doubts = [...problems, ...warnings].filter(({ code }) => /column|log/.test(code));
    return {
      read: outcome.files[0]?.column,
      score: result && Math.round(result.score.median),
      doubts: doubts.map(({ code, columns = [] }) => [code, ...columns].join(' ')),
    };
  };
}

const openType = (type: Type) =>
  open(TYPES[type].task, tsv(TYPES[type].gold, type === 'answers' ? 'answer' : 'label'));

/** In `layout`, `*` marks the predictions, `=` a copy of the gold, and `%` a confidence. */
function recordsOf(type: Type, layout: string) {
  const { gold, mine } = TYPES[type];
  return gold.map((_, row) => {
    const cells = { '#': row, '*': mine[row], '=': gold[row], '%': 0.25 + row / 8 };
    const entries = layout.split(' ').map((field) => {
      const [, mark, name] = /^([#*=%]?)(.*)$/.exec(field)!;
      return [name, mark ? cells[mark as '#'] : `Some input, number ${row}`];
    });
    return Object.fromEntries(entries) as Record<string, string | number>;
  });
}

const tableOf = (records: object[]) =>
  [Object.keys(records[0]), ...records.map(Object.values)].map((row) => row.join('\t')).join('\n');

describe('the column of predictions', () => {
  it.each<[Type, string]>([
    ['classes', '#id *label'],
    ['classes', '#index *prediction'],
    ['classes', '#id premise hypothesis *label'],
    ['classes', '#id =label *predictedLabel'],
    ['classes', '#id =label *predictedclass'],
    ['classes', '#id =target *y_hat'],
    ['classes', '#id =y_true *label'],
    ['classes', '#id =label *model_output'],
    ['classes', '#id =class *bert_pred %bert_pred_prob'],
    ['classes', '#id text *prediction_label %prediction_score'],
    ['classes', 'text *predicted_sentiment'],
    ['classes', '#PhraseId *Sentiment'],
    ['classes', '#Phrase *Sentiment'],
    ['numbers', '#id =score *predicted_score'],
    ['numbers', '#id =target *predicted_target'],
    ['numbers', '#HouseId *SalePrice'],
    ['numbers', '#House *SalePrice'],
    ['texts', 'prompt *predict =label'],
    ['texts', '#id text *response'],
    ['texts', '#id =summary *generated_summary'],
    ['texts', '#id instruction input =output *model_response'],
    ['texts', '#id instruction input *output'],
    ['texts', '#id =expected_output *actual_output'],
    ['texts', '#id src =translation *mt'],
    ['texts', '#id source =reference *translation'],
    ['texts', '#SegmentId *German'],
    ['answers', '#id =answers *prediction_text'],
    ['answers', '#id question *answer'],
    ['answers', '#id =answer *model_answer'],
    ['answers', '#id premise hypothesis *answer'],
    ['tags', '#id =ner_tags *predicted_ner'],
    ['tags', '#id =labels *model_tags'],
  ])('is found in silence (%s: %s)', async (type, layout) => {
    const send = await openType(type);
    const records = recordsOf(type, layout);
    const expected = { read: /\*(\S+)/.exec(layout)![1], score: TYPES[type].score, doubts: [] };
    expect(await send({ 'T.tsv': tableOf(records) })).toEqual(expected);
    expect(await send({ 'T.jsonl': jsonLines(records) })).toEqual(expected);
  });

  it.each<[Type, string, string]>([
    ['classes', '#id *target', 'column-assumed target'],
    ['classes', '#PhraseId Phrase *Sentiment', 'column-assumed Sentiment'],
    ['classes', '#id *y_true', 'column-assumed y_true'],
    ['classes', '#id =label *bert', 'column-assumed label bert'],
    ['classes', '#id =label *bert_seed1', 'column-assumed label bert_seed1'],
    ['classes', '#id *label %predicted_prob', 'column-assumed label predicted_prob'],
    ['classes', '#id *label response', 'column-assumed label response'],
    ['classes', '#id =pred *pred_final', 'column-assumed pred pred_final'],
    ['classes', '#id =label =pred_a *pred_b', 'column-assumed pred_a pred_b'],
    ['classes', '#id =pred_a *pred_b', 'ambiguous-column pred_a pred_b'],
    ['classes', '#id =gold *bert', 'ambiguous-column gold bert'],
    ['numbers', '#id =score *bert', 'column-assumed score bert'],
    ['texts', '#id =output *llama', 'column-assumed output llama'],
    ['texts', '#id =output *response', 'column-assumed response output'],
    ['texts', '#id =summary *bart', 'column-assumed summary bart'],
    ['texts', '#id source *target', 'missing-column source target'],
    ['answers', '#id =answer *reader', 'column-assumed answer reader'],
    ['answers', '#id =answer *completion', 'column-assumed completion answer'],
    ['tags', '#id =tags *crf', 'column-assumed tags crf'],
  ])('is in doubt until it is chosen (%s: %s)', async (type, layout, doubt) => {
    const send = await openType(type);
    const files = { 'T.tsv': tableOf(recordsOf(type, layout)) };
    expect((await send(files)).doubts).toEqual([doubt]);
    const read = /\*(\S+)/.exec(layout)![1];
    expect(await send(files, read)).toEqual({ read, score: TYPES[type].score, doubts: [] });
  });

  it.each<[Type, string, string, number]>([
    ['classes', '#id =a *b', 'missing-column 2 3', 3],
    ['classes', '*a =b', 'ambiguous-column 1 2', 1],
    ['numbers', '=a *b', 'ambiguous-column 1 2', 2],
    ['texts', '*a =b', 'missing-column 1 2', 1],
  ])('is chosen by number with no header (%s: %s)', async (type, layout, doubt, read) => {
    const send = await openType(type);
    const files = { 'T.tsv': tableOf(recordsOf(type, layout)).replace(/.*\n/, '') };
    expect((await send(files)).doubts).toEqual([doubt]);
    expect(await send(files, `${read}`)).toEqual({ read, score: TYPES[type].score, doubts: [] });
  });

  it("joins by the ids of the gold's own header, and reports a wrong one", async () => {
    const send = await openType('classes');
    const rows = [`3,${C}`, `0,${E}`, `2,${C}`, `1,${N}`];
    expect((await send({ 'T.csv': ['RowId,Mood', ...rows].join('\n') })).score).toBe(75);
    const repeated = ['RowId,Mood', ...rows.with(0, `0,${E}`)].join('\n');
    expect((await send({ 'T.csv': repeated })).score).toBeNull();
  });

  it('is in doubt where the task names a column and the file has a prediction too', async () => {
    const task = { ...CLASSES, predictions: { id: 'id', label: 'label' } };
    const send = await open(task, tsv(TYPES.classes.gold, 'label'));
    const files = { 'T.tsv': tableOf(recordsOf('classes', '#id =label *y_pred')) };
    expect((await send(files)).doubts).toEqual(['column-assumed label y_pred']);
    expect(await send(files, 'y_pred')).toEqual({ read: 'y_pred', score: 75, doubts: [] });
  });

  it('is in doubt where short answers agree with another column', async () => {
    const send = await open(TYPES.answers.task, tsv([4, 4, 7, 7], 'answer'));
    const outcome = await send({
      'T.csv': 'id,answer,llama,score\n0,4,4,1.5\n1,4,4,2\n2,7,7,1\n3,7,4,3',
    });
    expect(outcome.doubts).toEqual(['column-assumed answer llama']);
  });

  it('is never a lone column of ids', async () => {
    const outcome = await (await openType('numbers'))({ 'T.csv': 'PairId\n0\n1\n2\n3' });
    expect(outcome.doubts).toEqual(['missing-column']);
  });

  it('is not reported for a file that has no columns', async () => {
    const send = await openType('classes');
    const { mine } = TYPES.classes;
    for (const file of [mine.join('\n'), JSON.stringify({ ...mine })]) {
      expect(await send({ 'T.txt': file })).toEqual({ read: undefined, score: 75, doubts: [] });
    }
  });
});

describe('CoNLL columns', () => {
  const { gold, mine } = TYPES.tags;
  const conll = (header: string, line: (gold: string, mine: string) => string) => {
    const sentence = (tags: string, row: number) =>
      tags.split(' ').map((tag, at) => `${line(tag, mine[row].split(' ')[at])}\n`);
    return { 'T.txt': header + gold.map((tags, row) => sentence(tags, row).join('')).join('\n') };
  };

  it.each<[string, (gold: string, mine: string) => string, string | number, number, string[]]>([
    ['', (_, own) => `w NN B-NP ${own}`, 4, 75, []],
    ['', (tag, own) => `w ${tag} ${own}`, 3, 75, ['column-assumed 3 2']],
    ['', (tag, own) => `w ${own} ${tag} 0.9`, 3, 100, ['column-assumed 3 2']],
    ['', (tag) => `w O ${tag}`, 3, 100, ['column-assumed 3 2']],
    ['word guess gold\n', (tag, own) => `w ${own} ${tag}`, 'guess', 75, []],
    ['word crf gold\n', (tag, own) => `w ${own} ${tag}`, 'crf', 75, ['column-assumed crf gold']],
    ['word chunk ner\n', (_, own) => `w B-NP ${own}`, 'ner', 75, []],
  ])('are told apart (%#)', async (header, line, read, score, doubts) => {
    expect(await (await openType('tags'))(conll(header, line))).toEqual({ read, score, doubts });
  });

  it('are chosen by number', async () => {
    const files = conll('', (tag, own) => `w ${own} ${tag}`);
    expect(await (await openType('tags'))(files, 2)).toEqual({ read: 2, score: 75, doubts: [] });
  });
});

describe('other tables', () => {
  it('of word pairs are read by the same rules', async () => {
    const { gold, mine } = TYPES.numbers;
    const rows = gold.map((score, row) => `cat dog${'s'.repeat(row)} ${score}`);
    const send = await open({ type: 'word-similarity', metrics: ['pearson'] }, rows.join('\n'));
    const both = rows.map((row, at) => `${row} ${mine[at]}`).join('\n');
    const named = await send({ 'T.txt': `word1 word2 score model_score\n${both}` });
    expect(named).toEqual({ read: 'model_score', score: 80, doubts: [] });
    expect((await send({ 'T.txt': both })).doubts).toEqual(['ambiguous-column 3 4']);
    expect(await send({ 'T.txt': both }, 4)).toEqual({ read: 4, score: 80, doubts: [] });
  });

  it('of analogies are read by the same rules', async () => {
    const task = { type: 'word-analogy', metrics: ['accuracy'] };
    const send = await open(task, ': s\na b c d\ne f g h\n', 'gold.txt');
    const outcome = await send({ 'T.csv': 'id,answer,predicted_word\n0,d,d\n1,h,x\n' });
    expect(outcome).toEqual({ read: 'predicted_word', score: 50, doubts: [] });
  });

  it('of a ranking are not ranked by their grades', async () => {
    const send = await open({ type: 'retrieval', metrics: ['mrr'] }, 'q 0 a 1\nq 0 b 0\n', 'qrels');
    const files = { 'T.csv': 'qid,docid,score,pred_score\nq,b,0,0.7\nq,a,1,0.2\n' };
    const doubts = ['column-assumed pred_score score'];
    expect(await send(files)).toEqual({ read: 'pred_score', score: 50, doubts });
    expect(await send(files, 'score')).toEqual({ read: 'score', score: 100, doubts: [] });
  });
});

describe('a choice in a suite', () => {
  const send = async (column: ColumnChoice, second = '#id *prediction') => {
    const tasks = ['A', 'B'].map((name) => ({ name, gold: 'gold.tsv', ...CLASSES }));
    const gold = { 'gold.tsv': tsv(TYPES.classes.gold, 'label') };
    const { submit, track } = await benchmarkOf({ tasks }, gold);
    const files = {
      'A.tsv': tableOf(recordsOf('classes', '#id =label *bert')),
      'B.tsv': tableOf(recordsOf('classes', second)),
    };
    return submit(files, track, { column });
  };

  it.each(['bert', { a: 'BERT' }, { A: 3 }])(
    'holds for the files that it fits (%j)',
    async (one) => {
      const { files, warnings, result } = await send(one);
      expect(files.map(({ column }) => column)).toEqual(['bert', 'prediction']);
      expect([warnings, result?.score.median]).toEqual([[], 75]);
    },
  );

  it('warns of a file in which it may have picked the gold', async () => {
    const { warnings } = await send('label', '#id =label *prediction');
    expect(warnings).toMatchObject([{ file: 'B.tsv', columns: ['label', 'prediction'] }]);
  });

  it.each(['brt', 3, { B: 'bert' }, { Z: 'bert' }, { A: 'id' }])(
    'is refused if it can have no effect (%j)',
    async (column) => {
      expect(codes((await send(column)).problems)).toEqual(['missing-column']);
    },
  );
});

describe("a harness's log", () => {
  const { gold, mine } = TYPES.classes;
  const samples = gold.map((target, id) => ({ doc_id: id, target, resps: [[mine[id]]] }));

  it.each([
    ['lm-evaluation-harness', jsonLines(samples)],
    ['lm-evaluation-harness', Buffer.from(`\ufeff${jsonLines(samples)}`, 'utf16le')],
    ['Inspect', JSON.stringify(gold.map((target, id) => ({ id, epoch: 1, target, scores: {} })))],
    ['Batch API', jsonLines(gold.map((_, id) => ({ custom_id: id, response: {}, error: null })))],
  ])('is refused by name: %s', async (name, file) => {
    for (const type of ['classes', 'texts'] as const) {
      const tasks = [{ name: 'T', gold: 'gold.tsv', ...TYPES[type].task }];
      const { submit } = await benchmarkOf({ tasks }, { 'gold.tsv': tsv(gold, 'label') });
      expect((await submit({ 'T.jsonl': file })).problems).toEqual([
        { code: 'harness-log', file: 'T.jsonl', message: expect.stringContaining(name) },
      ]);
    }
  });

  it('is scored if predictions were added to its rows', async () => {
    const file = jsonLines(samples.map((sample, row) => ({ ...sample, prediction: mine[row] })));
    const outcome = await (await openType('classes'))({ 'T.jsonl': file });
    expect(outcome).toEqual({ read: 'prediction', score: 75, doubts: [] });
  });

  it('is ignored beside a file of predictions', async () => {
    const files = { 'T.tsv': tsv(mine), 'logs/run.eval/_journal/start.json': '{}' };
    expect((await (await openType('classes'))(files)).score).toBe(75);
  });
});

describeWithReference('real logs in a classification task', () => {
  const LM_EVAL = 'lm-eval/khayyam/samples_khayyam-challenge_2025-03-02T09-28-14.540572.jsonl';
  it.each([
    ['inspect/popularity.eval', 'inspect/popularity.gold.jsonl', 'Inspect'],
    ['inspect/popularity-two-epochs.eval', 'inspect/popularity.gold.jsonl', 'Inspect'],
    ['inspect/mmlu.eval', 'inspect/popularity.gold.jsonl', 'Inspect'],
    ['inspect/arc-qwen.json', 'inspect/popularity.gold.jsonl', 'Inspect'],
    ['inspect/arc-sonnet.json', 'inspect/popularity.gold.jsonl', 'Inspect'],
    [LM_EVAL, 'lm-eval/khayyam/gold.jsonl', 'lm-evaluation-harness'],
    ['openai-batch/batch_output.jsonl.gz', 'inspect/popularity.gold.jsonl', 'Batch API'],
  ])('refuses %s', async (log, gold, name) => {
    const labels = log === LM_EVAL ? [0, 1, 2, 3, 4] : ['Yes', 'No'];
    const task = {
      ...CLASSES,
      name: 'T',
      gold: 'gold.jsonl',
      labels,
      columns: { label: 'answer' },
    };
    const files = { 'gold.jsonl': readReference('llm-answers', gold) };
    const { testSet, track } = await benchmarkOf({ tasks: [task] }, files);
    const file = log.replace(/.*\/|\.gz$/g, '');
    const upload = sourceOf(file, readReference('llm-answers', log));
    const bundles = await openUploads([upload], DEFAULT_LIMITS);
    const { problems } = await evaluateSubmission(testSet, track, bundles, DEFAULT_LIMITS);
    const message = expect.stringContaining(name);
    expect(problems).toEqual([{ code: 'harness-log', file: expect.any(String), message }]);
    expect(file).toContain(problems[0].file);
  });
});
