/** Files as toolkits and spreadsheets write them. */
import { examplesOf, row } from './examples-harness.js';
import { CLASSES, codes, oneTask, problemsOf, tsv } from './harness.js';
import { problem, taskOf } from './task-of.js';

const lines = (...all: string[]) => `${all.join('\n')}\n`;

describe("fastText's labels", () => {
  const GOLD = tsv(['neutral', 'entailment', 'neutral', 'contradiction'], 'label');
  const PREDICTED = ['neutral', 'entailment', 'neutral', 'neutral'];

  it.each([
    ['predict', lines(...PREDICTED.map((one) => `__label__${one}`))],
    ['predict-prob', lines(...PREDICTED.map((one, at) => `__label__${one} ${1.00001 / (at + 1)}`))],
    ['a table', tsv(PREDICTED.map((one) => `__label__${one}`))],
    ['lists', tsv(PREDICTED.map((one) => `['__label__${one}']`))],
    ['tuples', tsv(PREDICTED.map((one) => `(('__label__${one}',), array([0.9]))`))],
    ['JSON lists', JSON.stringify(PREDICTED.map((one) => [`__label__${one}`]))],
  ])('are read from %s', async (_, file) => {
    expect(await (await taskOf(CLASSES, GOLD)).score(file)).toBe(75);
  });

  it.each([
    ['__label__neutral 0.6 __label__entailment 0.3', 'k = 1'],
    ['__label__neutral the text of the gold', 'not a label'],
    ['__label__2', 'class numbers'],
  ])('are refused as %s', async (line, words) => {
    const task = await taskOf(CLASSES, GOLD);
    const [first] = (await task.send(lines(line, line, line, line))).problems;
    expect(first.message).toContain(words);
  });

  it('may be declared with the prefix', async () => {
    const task = { ...CLASSES, labelAliases: { __label__neutral: 'contradiction' } };
    const file = lines('neutral', 'entailment', 'neutral', '__label__neutral');
    expect(await (await taskOf(task, GOLD)).score(file)).toBe(100);
  });

  it('start the lines of gold and training data', async () => {
    const gold = lines('__label__neutral Well, "so"; so', '', '__label__entailment\tyes');
    const files = { 'test.txt': gold, 'train.txt': '__label__neutral a, b' };
    const read = await examplesOf({ ...CLASSES, gold: 'test.txt', train: 'train.txt' }, files);
    expect(read.test).toMatchObject([
      row(0, 'Well, "so"; so', 'neutral'),
      row(1, 'yes', 'entailment'),
    ]);
    expect(read.train).toMatchObject([{ fields: ['a, b'], label: 'neutral' }]);
  });
});

it('takes booleans for the labels 0 and 1, but not for class numbers', async () => {
  const file = lines('True', 'False');
  expect(await (await taskOf({ ...CLASSES, labels: [1, 0] }, '1\n0\n')).score(file)).toBe(100);
  const named = { ...CLASSES, labels: ['yes', 'no'], labelAliases: { 0: 'yes', 1: 'no' } };
  const task = await taskOf(named, 'yes\nno\n');
  expect(codes((await task.send(file)).problems)).toContain('unknown-label');
});

describe('ids that were taken for numbers', () => {
  const LONG = ['1294030472427835393', '1294038391427835394'];
  const table = (ids: string[], column: string, id = 'id') =>
    lines(`${id}\t${column}`, ...ids.map((one) => `${one}\tneutral`));
  const messages = async (sent: Promise<any>) =>
    (await sent).problems.map(({ message }: any) => message).join('\n');

  it.each([
    [LONG, ['1.29403E+18', '1.29404E+18'], 'were rounded'],
    [LONG, ['1,29403E+18', '1,29404E+18'], 'were rounded'],
    [LONG, ['1294030472427830000', '1294038391427830000'], 'were rounded'],
    [LONG, ['1.2940304724278354e+18', '1.2940383914278353e+18'], 'were rounded'],
    [LONG, ['1294030472427835392.0', '1294038391427835392.0'], 'were rounded'],
    [['129403047242', '129403839142'], ['1.29403E+11', '1.29404E+11'], 'were rounded'],
    [['100000001', '100000017'], ['100000000', '100000016'], 'were rounded'],
    [['007', '012'], ['7', '12.0'], 'leading zeros'],
    [['1.10', '12e3'], ['1.1', '12000'], 'rewritten as numbers'],
    [['1.29403E+18', '1.29404E+18'], LONG, 'Tell the organisers'],
  ])('%j as %j are explained', async (gold, sent, words) => {
    const task = await oneTask(CLASSES, table(gold, 'label'));
    expect(await messages(task.send(table(sent, 'prediction')))).toContain(words);
  });

  it.each([[['1394030472427835393', '5']], [['1294030472427835394', '1294038391427835395']]])(
    '%j are just other ids',
    async (sent) => {
      const task = await oneTask(CLASSES, table(LONG, 'label'));
      expect(await messages(task.send(table(sent, 'prediction')))).not.toContain('spreadsheet');
    },
  );

  it('are explained in JSON, for questions and queries, and in the gold', async () => {
    const qa = await oneTask(
      { type: 'extractive-qa', metrics: ['exact-match'] },
      table(LONG, 'answer'),
    );
    const json = JSON.stringify(LONG.map((id) => ({ id: Number(id), prediction: 'x' })));
    expect(await messages(qa.send(json))).toContain('were rounded');
    const search = await oneTask({ type: 'retrieval', metrics: ['mrr'] }, `${LONG[0]} 0 d 1\n`);
    expect(await messages(search.send('1.29403E+18 d 0.5\n'))).toContain('were rounded');
    const gold = table(['1.29403E+18', '1.29403E+18'], 'label');
    const [{ message }] = await problemsOf(() => oneTask(CLASSES, gold));
    expect(message).toContain('looks rounded');
    expect(message).not.toContain('29403');
  });

  it('get a warning where the file is still scored', async () => {
    const task = await oneTask(CLASSES, table(LONG, 'label'));
    const sent = await task.send(table(['1.29404E+18', '1.29403E+18'], 'prediction', 'tweet'));
    expect(codes(sent.warnings)).toContain('rounded-ids');
    const search = await oneTask({ type: 'retrieval', metrics: ['mrr'] }, `q 0 ${LONG[0]} 1\n`);
    const warned = async (id: string) => codes((await search.send(`q ${id} 0.5\n`)).warnings);
    expect(await warned('1294030472427830000')).toContain('rounded-ids');
    expect(await warned(LONG[0])).not.toContain('rounded-ids');
  });
});

describe('retrieval', () => {
  const open = (gold = '1 0 11 0\n1 0 12 1\n2 0 21 1\n') =>
    taskOf({ type: 'retrieval', metrics: ['mrr'] }, gold);

  // The relevant document is second for one query and first for the other.
  it.each([
    '1\t11\t1\t9.5\n1\t12\t2\t8.5\n2\t21\t1\t3.5\n',
    '1 12 1 8\n2 21 0 3\n1 11 0 9\n1 13 2 1\n',
    '1;11;1;9,5\n1;12;2;8,5\n2;21;1;3,5\n',
    '1 11 1 2\n1 12 2 1\n2 21 1 1\n',
    '1 11 9.5 1\n1 12 8.5 2\n2 21 3.5 1\n',
    '{"1": [["12", 8.5], ["11", 9.5]], "2": [[21, 1]]}',
    '{"1": [[11, 9], [12, 7]], "2": [[21, 4]], "3": []}',
    '{"1": [[11, 1], [12, 2]], "2": [[21, 1]]}',
    '{"1": [[9.5, 11], [8.5, 12]], "2": [[0.5, 21]]}',
    '{"1": [[11, 1, 9.5], [12, 2, 8.5]], "2": [[21, 1, 0.5]]}',
    '{"1": [{"corpus_id": 12, "score": 1}, {"corpus_id": 11, "score": 2}], "2": [{"corpus_id": 21, "score": 1}]}',
    '{"1": [{"id": 12, "rank": 2}, {"id": 11, "rank": 1}], "2": [{"id": 21, "rank": 1}]}',
    '{"hits": [{"qid": 1, "docid": 11, "score": 2}, {"qid": 1, "docid": 12, "score": 1}, {"qid": 2, "docid": 21, "score": 1}]}',
  ])('reads the run %j', async (file) => {
    expect(await (await open()).score(file)).toBe(75);
  });

  it.each([
    ['1 0 1 1\n2 0 1 1\n', problem('malformed-line', 1, 'judgements')],
    ['1 4.5 a 1\n1 2 b 2\n', problem('ambiguous-column', undefined, 'Add the header')],
    ['1 1 11 9.5\n1 2 12 8.5\n', problem('ambiguous-column', undefined, 'Add the header')],
    ['1 11 1 2\n1 12 2 3\n1 13 3 1\n', problem('ambiguous-column', undefined, 'Add the header')],
    ['1 11 1 9.5\n1 12 2\n1 13 3 7.5\n', problem('malformed-line', 2, 'four fields')],
    ['1 11 1 9.5\n1 12 2 nan\n', problem('not-a-number', 2, 'score')],
    ['{"1": [[11, 3], [12, 7]]}', problem('ambiguous-column', undefined, 'as an object')],
    ['{"1": [[11, 0.5]], "2": ["21"]}', problem('malformed-line', 1, 'one form')],
  ])('refuses the run %j', async (file, expected) => {
    const task = await open();
    expect((await task.send(file)).problems).toEqual([expected]);
  });

  it.each(['{"a": {"x": 1}, "b": {}}', '{"a": [["y", 0], ["x", 1]], "b": []}'])(
    'counts the query without judgements in %s',
    async (gold) => {
      expect(await (await open(gold)).score('{"a": {"x": 1.5}, "b": {"x": 0.5}}')).toBe(50);
    },
  );
});

describe('a tag of another convention', () => {
  const NER = { type: 'sequence-labelling', metrics: ['entity-f1'] };
  const conll = (tag: string) => `a B-LOC\nb ${tag}\nc E-LOC\n\nd O\n`;

  it.each([
    ['M-LOC', 'prefix M of the BMES scheme'],
    ['M', 'prefix M of the BMES scheme'],
    ['W-LOC', 'BMEWO'],
    ['X-LOC', 'no known scheme'],
    ['I_LOC', 'no hyphen'],
    ['LOC-I', 'prefix last'],
    ['O-LOC', 'O alone'],
  ])('is explained for %s, in gold and predictions', async (tag, words) => {
    const [inGold] = await problemsOf(() => taskOf(NER, conll(tag)));
    expect(inGold).toEqual(problem('bad-tag', 2, words));
    expect(inGold.message).not.toContain('LOC');
    const task = await taskOf(NER, conll('I-LOC'));
    expect((await task.send(conll(tag))).problems).toEqual([problem('bad-tag', 2, words)]);
  });

  it('is explained in lines of tags, and read once it has an alias', async () => {
    const [first] = await problemsOf(() => taskOf(NER, 'B M M E\nS\n'));
    expect(first.message).toContain('BMES');
    const task = await taskOf({ ...NER, labelAliases: { 'M-LOC': 'I-LOC' } }, conll('M-LOC'));
    expect(await task.score(conll('M-LOC'))).toBe(100);
  });
});
