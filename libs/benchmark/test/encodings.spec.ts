import iconv from 'iconv-lite';
import { benchmarkOf, codes, problemsOf } from './harness.js';
import { jsonLines } from './samples/extractive-qa.js';
import { word2vecBinary } from './samples/word-vectors.js';

const cp1251 = (text: string) => iconv.encode(text, 'windows-1251');

const HOW_AND_FIX = expect.stringMatching(/read as Windows-1252.*Save it as UTF-8/);
const notice = (file: string) =>
  expect.objectContaining({ code: 'encoding-assumed', file, message: HOW_AND_FIX });

const PAIRS = 'кот\tпёс\t9\nкот\tдом\t2\nпёс\tдом\t4\n';
const GLOVE = 'кот 1 0\nпёс 0.8 0.6\nдом 0 1\n';
const SIMILARITY = { type: 'word-similarity', metrics: ['spearman'] };

/** The task, its gold, and a file of right answers with its name. */
const CASES: Record<string, [object, string, string, string]> = {
  answers: [
    { type: 'extractive-qa', metrics: ['exact-match'] },
    'id\tanswer\nq1\tМосква\nq2\tна Волге\n',
    'T.json',
    '{"q1": "Москва", "q2": "на Волге"}',
  ],
  texts: [
    { type: 'generation', metrics: ['chrf'], gold: 'gold.jsonl' },
    jsonLines(['Кот спит', 'Дом пуст'].map((reference, id) => ({ id, reference }))),
    'T.jsonl',
    jsonLines(['Кот спит', 'Дом пуст'].map((prediction, id) => ({ id, prediction }))),
  ],
  tags: [
    { type: 'sequence-labelling', metrics: ['entity-f1'] },
    'Анна\tB-ИМЯ\nспит\tO\n\nТверь\tB-ГОРОД\n',
    'T.txt',
    'B-ИМЯ O\nB-ГОРОД\n',
  ],
  'tags with their tokens': [
    { type: 'sequence-labelling', metrics: ['entity-f1'] },
    'Анна\tB-PER\nспит\tO\n\nТверь\tB-LOC\n',
    'T.conll',
    'Анна\tB-PER\nспит\tO\n\nТверь\tB-LOC\n',
  ],
  labels: [
    { type: 'classification', labels: ['да', 'нет'], metrics: ['accuracy'] },
    'id\tlabel\n0\tда\n1\tнет\n',
    'T.tsv',
    'id\tprediction\n0\tда\n1\tнет\n',
  ],
  analogies: [
    { type: 'word-analogy', metrics: ['accuracy'] },
    ': семья\nон она кот кошка\nон она брат сестра\n',
    'T.txt',
    'кошка\nсестра\n',
  ],
  'GloVe vectors': [SIMILARITY, PAIRS, 'T.txt', GLOVE],
  'word2vec vectors': [SIMILARITY, PAIRS, 'T.vec', `3 2\n${GLOVE}`],
};

const taskOf = (keys: { gold?: string }, gold: string | Buffer) => {
  const task = { name: 'T', gold: 'gold.tsv', ...keys };
  return benchmarkOf({ tasks: [task] }, { [task.gold]: gold });
};

describe.each(Object.entries(CASES))('Russian %s', (_, [keys, gold, name, right]) => {
  it.each(['utf-8', 'utf-16'])('score 100 as %s, with no word of it', async (encoding) => {
    const task = await taskOf(keys, iconv.encode(gold, encoding));
    const { result, warnings } = await task.submit({ [name]: iconv.encode(right, encoding) });
    expect(result!.score.median).toBeCloseTo(100, 9);
    expect(codes([...task.warnings, ...warnings])).not.toContain('encoding-assumed');
  });

  it('saved as Windows-1251 are told how they were read, once', async () => {
    const { problems, warnings } = await (
      await taskOf(keys, gold)
    ).submit({ [name]: cp1251(right) });
    const said = [...problems, ...warnings].filter(({ code }) => code === 'encoding-assumed');
    expect(said).toEqual([notice(name)]);
  });

  it('with gold saved as Windows-1251 tell the organiser', async () => {
    const said = await taskOf(keys, cp1251(gold)).then(
      ({ warnings }) => warnings,
      ({ problems }) => problems,
    );
    expect(said).toContainEqual(notice(expect.stringMatching(/^gold/)));
  });
});

describe('a file that is not Unicode', () => {
  const [qa, answers] = CASES.answers;

  it('has its first such line named, even if it is marked as UTF-8', async () => {
    const { submit } = await taskOf(qa, answers);
    const parts = [Buffer.from('\ufeffid,prediction\nq1,Москва\n'), cp1251('q2,на Волге\n')];
    const { warnings, result } = await submit({ 'T.csv': Buffer.concat(parts) });
    expect(result!.score.median).toBe(50);
    expect(warnings).toMatchObject([{ line: 3, message: expect.stringContaining('marked as') }]);
  });

  it('is refused, and nothing more, if it is running text in another script', async () => {
    const problems = await problemsOf(() =>
      taskOf({ ...CASES.texts[0], gold: 'gold.txt' }, cp1251('Кот спит\n')),
    );
    expect(codes(problems)).toEqual(['bad-encoding']);
  });

  it('is judged by its words alone if it holds binary vectors', async () => {
    const { submit } = await taskOf(SIMILARITY, PAIRS);
    const file = word2vecBinary({ кот: [0.9, 0.1], пёс: [0.8, 0.6], дом: [0.1, 0.9] });
    expect((await submit({ 'T.bin': file })).warnings).toEqual([]);
    const word = Buffer.from('дом').toString('latin1');
    const other = file.toString('latin1').replace(word, cp1251('дом').toString('latin1'));
    const { warnings } = await submit({ 'T.bin': Buffer.from(other, 'latin1') });
    expect(warnings).toContainEqual(notice('T.bin'));
  });
});
