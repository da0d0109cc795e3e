import { gzipSync } from 'node:zlib';
import { packTree } from '@holdout/formats';
import { parseDefinition } from '../../src/index.js';
import { csv, drawn, jsonl, proposed } from './proposed.js';

// Five cats and three dogs. To call whatever barks a dog gets all but the last right.
const PETS = [
  ['it purrs', 'cat'],
  ['it barks a lot', 'dog'],
  ['it hisses', 'cat'],
  ['it naps', 'cat'],
  ['it barks once', 'dog'],
  ['it climbs', 'cat'],
  ['it hunts', 'cat'],
  ['it fetches', 'dog'],
];
const byBark = (input: object) => (JSON.stringify(input).includes('barks') ? 'dog' : 'cat');
const RECORDS = PETS.map(([text, label]) => ({ text, label }));

describe('a file of classes', () => {
  it.each([
    ['CSV', csv('text,label', PETS)],
    ['gzipped CSV', gzipSync(csv('text,label', PETS))],
    ['semicolons below a title', `Our pets\n${csv('text,label', PETS).replaceAll(',', ';')}`],
    ['no header', csv('', PETS)],
    ['unknown names', csv('Satz,Tier', PETS)],
    [
      "pandas' index",
      csv(
        ',text,label',
        PETS.map((row, at) => [at, ...row]),
      ),
    ],
    ['JSON Lines', jsonl(RECORDS)],
    ['JSON', JSON.stringify(RECORDS)],
    ['fastText', PETS.map(([text, label]) => `__label__${label} ${text}\n`).join('')],
    ['labels in two spellings', csv('text,label', PETS).replace(',cat', ', Cat')],
  ])('scores as %s', async (_, file) => {
    const made = await proposed(file, { baseline: true });
    expect(made.choices).toMatchObject({ type: 'classification', metric: 'accuracy' });
    expect(made.report.classes).toEqual([
      { name: 'cat', rows: 5 },
      { name: 'dog', rows: 3 },
    ]);
    expect(made.inputs().map(Object.values)).toEqual(PETS.map(([text], id) => [id, text]));
    expect(await made.score(byBark)).toBe(87.5);
    expect(await made.scoreOwn('baseline')).toBe(62.5);
    expect(await made.scoreOwn('sample')).toBeLessThan(87.5);
  });

  it('takes every correction into the definition, whatever its text', async () => {
    const title = 'Pets: "a" # b';
    const made = await proposed(csv('text,label', PETS), {
      ...{ slug: '2027', title, description: 'One\n\nfeedback: full', status: 'draft' },
      ...{ classes: ['dog', 'cat', 'a, [b]: c'], metric: 'balanced-accuracy', seeds: 3 },
      ...{ feedback: 'blind', closes: '2027-03-15T23:59:59Z', quota: { total: 4 }, baseline: true },
    });
    expect(parseDefinition(made.definition!)).toMatchObject({
      ...{ slug: '2027', title, description: 'One\n\nfeedback: full', status: 'draft' },
      phases: [
        {
          ...{ feedback: 'blind', closes: '2027-03-15T23:59:59.000Z', seeds: 3 },
          quota: { total: 4 },
          tasks: [{ labels: ['dog', 'cat', 'a, [b]: c'] }],
        },
      ],
    });
    // It finds every cat and no dog, in each of three runs.
    expect(await made.scoreOwn('baseline')).toBe(50);
  });

  it('proposes macro F1 for unequal classes, and seals only a large test set', async () => {
    const labels = drawn(1000, ['a', 'a', 'a', 'b']);
    const file = (size: number) =>
      csv(
        'text,label',
        labels.slice(0, size).map((label, at) => [`text ${at}`, label]),
      );
    expect((await proposed(file(1000))).choices).toMatchObject({
      metric: 'macro-f1',
      feedback: 'sealed',
    });
    expect((await proposed(file(999))).choices.feedback).toBe('rounded');
  });

  it('does not score rows on which annotators did not agree', async () => {
    const made = await proposed(csv('text,label', [...PETS, ['it barks and purrs', '-']]));
    expect(made.warned).toContain('rows-ignored');
    expect(await made.score(byBark)).toBe(87.5);
  });

  it('warns of a class that may be a misspelling', async () => {
    const made = await proposed(csv('text,label', PETS).replace(',cat', ',cat.'));
    expect(made.warned).toEqual(['similar-classes']);
  });

  it('has a baseline for a metric of probabilities', async () => {
    const choices = { metric: 'roc-auc', positive: 'dog', baseline: true };
    expect(await (await proposed(csv('text,label', PETS), choices)).scoreOwn('baseline')).toBe(50);
  });
});

const QUESTIONS = [
  { id: 'q1', question: 'Who left?', answers: [{ text: 'Ada Brook left', answer_start: 0 }] },
  { id: 'q2', question: 'When then?', answers: [{ text: 'noon', answer_start: 18 }] },
];
const paragraphs = [{ context: 'Ada Brook left at noon', qas: QUESTIONS }];
const word = (id: number, form: string, head: number, relation: string) =>
  `${id}\t${form}\tlemma\tNOUN\tNN\tNumber=Sing\t${head}\t${relation}\t_\t_\n`;

// The last of each case is its baseline's score, worked out by hand.
it.each([
  [
    'regression',
    csv('sentence1,sentence2,score', [
      ['a b', 'c d', 0.5],
      ['e f', 'g h', 4.5],
      ['i j', 'k l', 1],
    ]),
    { metric: 'mae' },
    ['sentence1', 'sentence2'],
    (1.5 + 2.5 + 1) / 3,
  ],
  [
    'multi-label',
    csv('text,joy,fear', [
      ['a b', 1, 0],
      ['c d', 1, 1],
      ['e f', 0, 0],
    ]),
    {},
    ['text'],
    (80 + 0) / 2,
  ],
  [
    'multi-label',
    jsonl([['joy'], ['joy', 'fear'], []].map((labels, at) => ({ text: `a ${at}`, labels }))),
    {},
    ['text'],
    40,
  ],
  [
    'multiple-choice',
    jsonl(
      ['B', 'A', 'B', 'C'].map((answer, at) => ({
        question: `Is it ${at}?`,
        choices: ['x', 'y', 'z'],
        answer,
        explanation: `It is ${answer}`,
        category: 'a',
      })),
    ),
    {},
    ['question', 'choices'],
    50,
  ],
  [
    'multiple-choice',
    csv(
      'question,A,B,answer',
      [2, 1, 2, 2].map((answer, at) => [`Is it ${at}?`, 'x', 'y', answer]),
    ),
    {},
    ['question', 'A', 'B'],
    75,
  ],
  [
    'short-answer',
    jsonl(
      [1, 12, 7, 30].map((sum) => ({
        question: `Add ${sum + 3} to -3`,
        answer: `So.\n#### ${sum}`,
      })),
    ),
    {},
    ['question'],
    25,
  ],
  [
    'extractive-qa',
    JSON.stringify({ version: '1.1', data: [{ title: 'Ada', paragraphs }] }),
    {},
    ['title', 'context', 'question'],
    50,
  ],
  [
    'generation',
    csv('source,reference', [
      ['one two three', 'one two four five'],
      ['six seven', 'six eight nine ten'],
    ]),
    { metric: 'wer' },
    ['source'],
    (100 * (2 + 3)) / 8,
  ],
  [
    'sequence-labelling',
    'Ada NNP B-PER\nleft VBD O\n\nIn IN O\nAske NNP B-LOC\n',
    {},
    ['tokens'],
    0,
  ],
  [
    'sequence-labelling',
    jsonl(
      [
        ['U-PER', 'O'],
        ['B-LOC', 'L-LOC'],
      ].map((tags) => ({ tokens: ['a', 'b'], pos_tags: [1, 2], ner_tags: tags })),
    ),
    {},
    ['tokens'],
    0,
  ],
])('proposes %s, and publishes the inputs alone', async (type, file, choices, text, baseline) => {
  const made = await proposed(file, { ...choices, baseline: true });
  expect(made.problems).toEqual([]);
  expect(made.choices.type).toBe(type);
  expect(Object.keys(made.inputs()[0])).toEqual(['id', ...text]);
  expect(await made.scoreOwn('baseline')).toBeCloseTo(baseline);
});

it('gives the tags of a CoNLL file to the right sentences', async () => {
  const made = await proposed('Ada B-PER\nleft O\n\nIn O\nAske B-LOC\n');
  // One of two entities is found, and none is wrong.
  const tagAda = ({ tokens }) => tokens.map((token) => (token === 'Ada' ? 'B-PER' : 'O'));
  expect(await made.score(tagAda)).toBeCloseTo(200 / 3);
});

it('publishes the words of a treebank, and nothing else of it', async () => {
  const first = word(1, 'Go', 0, 'root') + word(2, 'home', 1, 'obj');
  const second = word(1, 'Ada', 2, 'nsubj') + word(2, 'left', 0, 'root');
  const made = await proposed(`# s_type = imp\n${first}\n${second}\n`, {
    metric: 'uas',
    baseline: true,
  });
  expect(String(made.fileOf('inputs').bytes).replaceAll('\t_', '')).toBe(
    '1\tGo\n2\thome\n\n1\tAda\n2\tleft\n\n',
  );
  expect(await made.scoreOwn('baseline')).toBe(50);
});

describe("a data set's folder", () => {
  const SST = 'sentence\tlabel\nfine \t1\ndull \t0\ngood \t1\nflat \t0\n';
  const FOLDER = { 'data/SST-2/dev.tsv': SST, 'data/SST-2/train.tsv': 'other' };
  const zipped = () =>
    packTree(['dev.tsv', 'train.tsv'].map((path) => ({ path, bytes: Buffer.from(SST) })));

  it('is offered the presets that fit it', async () => {
    expect(await proposed(FOLDER)).toMatchObject({
      asked: ['choose-preset'],
      report: { presets: ['sst-2'] },
    });
  });

  it('gives a preset its gold, also from a zip', async () => {
    for (const upload of [FOLDER, { 'SST-2.zip': await zipped() }]) {
      const made = await proposed(upload, { preset: 'sst-2' });
      expect(made.files.map(({ role }) => role)).toEqual(['gold', 'sample']);
      expect(await made.median('out.tsv', 'prediction\n1\n0\n1\n1\n')).toBe(75);
    }
  });
});

const withLabels = (name: string, labels: unknown[]) =>
  csv(
    `text,${name}`,
    labels.map((label, at) => [`text ${at}`, label]),
  );

it.each([
  ['two columns of labels', withLabels('topic,sentiment', ['a,b', 'b,a']), {}, 'choose-label'],
  ['a test file without labels', withLabels('genre', ['a', 'b', 'a', 'b']), {}, 'choose-label'],
  ["annotators' votes alone", withLabels('vote1,vote2', ['0,1', '1,1']), {}, 'choose-label'],
  ['hidden labels', withLabels('label', [-1, -1, -1]), {}, 'choose-label'],
  ['one-hot vectors', withLabels('labels', ['"[0,1]"', '"[1,0]"']), {}, 'choose-label'],
  ['a list that is missing', withLabels('labels', ['"[2,3]"', '', '[]']), {}, 'choose-label'],
  ['one right choice', withLabels('A,B,answer', ['x,y,A', 'y,z,A']), {}, 'choose-label'],
  ['labels joined by spaces', withLabels('labels', ['a', 'b', 'a b', 'a']), {}, 'choose-type'],
  ['stars', withLabels('stars', [1, 5, 3, 3, 1, 5]), {}, 'choose-type'],
  ['lists or decimals', withLabels('label', [1, 2, '"1,2"']), {}, 'choose-type'],
  ['repeated ids', withLabels('id,label', ['1,a', '1,b']), {}, 'choose-id'],
  [
    'two unknown texts',
    csv(
      'a1,a2,label',
      PETS.map(([text, label]) => [text, text, label]),
    ),
    {},
    'choose-text',
  ],
  ['empty texts', 'text,label\n,a\n,b\n,a\n', {}, 'choose-text'],
  ['labels alone', 'cat\ndog\ncat\n', {}, 'choose-text'],
  ['a doubtful first row', 'one two,eins zwei\nthree four,drei vier\n', {}, 'choose-header'],
  ['a column that is not there', csv('text,label', PETS), { label: ['lable'] }, 'choose-label'],
  ['a class left out', csv('text,label', PETS), { classes: ['cat', 'cow'] }, 'choose-classes'],
  ['an unfit metric', csv('text,label', PETS), { metric: 'bleu' }, 'choose-metric'],
  ['F1 of no class', csv('text,label', PETS), { metric: 'f1' }, 'choose-positive'],
  [
    'the precision curve of no class',
    csv('text,label', PETS),
    { metric: 'average-precision' },
    'choose-positive',
  ],
  ['a date without a zone', csv('text,label', PETS), { closes: '2027-03-01' }, 'choose-closes'],
  ['a bad slug', csv('text,label', PETS), { slug: 'My Pets' }, 'choose-slug'],
])('asks about %s', async (_, file, choices, code) => {
  expect(await proposed(file, choices)).toMatchObject({
    asked: [code],
    definition: null,
    files: [],
  });
});

it("names the upload's own line, and quotes no label", async () => {
  const empty = await proposed(withLabels('label', ['cat', '', 'dog', 'cat']));
  expect(empty.problems).toMatchObject([{ code: 'choose-label', line: 3 }]);
  const { problems } = await proposed(withLabels('score', [0.5, 1.5, 'secret', 2.5]), {
    shuffle: true,
  });
  expect(problems).toMatchObject([{ code: 'not-a-number', file: 'pets.csv', line: 4 }]);
  expect(JSON.stringify(problems)).not.toContain('secret');
});
