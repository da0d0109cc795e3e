import { parseDefinition } from '@holdout/benchmark';
import { examplesOf, jsonLines, row } from './examples-harness.js';
import { BUILT_IN_TYPES, codes, problemsOf, yamlOf } from './harness.js';
import { conllu } from './samples/dependency-parsing.js';

const squad = (context: string, ...qas: [string, string, string?][]) =>
  JSON.stringify({
    data: [
      {
        paragraphs: [
          {
            context,
            qas: qas.map(([id, question, text]) => ({
              id,
              question,
              answers: text ? [{ text }] : [],
            })),
          },
        ],
      },
    ],
  });

const CASES = {
  classification: {
    task: { labels: ['no', 'yes'], labelAliases: { 1: 'yes' }, metrics: ['accuracy'] },
    files: { gold: 'id\ttext\tlabel\nb\tGood\tYES\na\tBad\tno\n', train: 'label,text\n1,Fine\n' },
    traits: { fieldNames: ['text'], labelKind: 'class', metrics: ['accuracy'] },
    test: [row('a', 'Bad', 'no'), row('b', 'Good', 'yes')],
    train: [row(0, 'Fine', 'yes')],
  },
  'multi-label': {
    task: { labels: ['joy', 'fear'], metrics: ['macro-f1'] },
    files: {
      gold: 'id,text,Fear,Joy\nb,Eek,1,1\na,Hm,0,0\n',
      train: 'text,labels\nYay,JOY\nBoth,fear joy\n',
    },
    traits: { fieldNames: ['text'], labelKind: 'other' },
    test: [row('a', 'Hm', '[]'), row('b', 'Eek', '["fear","joy"]')],
    train: [row(0, 'Yay', '["joy"]'), row(1, 'Both', '["fear","joy"]')],
  },
  'dependency-parsing': {
    task: { metrics: ['uas'] },
    files: { gold: conllu(['Ada X 2 nsubj', 'ran X 0 root']), train: conllu(['Go X 0 root']) },
    traits: { fieldNames: ['tokens'], labelKind: 'other' },
    test: [row(0, 'Ada ran', '2\n0')],
    train: [row(0, 'Go', '0')],
  },
  regression: {
    task: { metrics: ['pearson'], report: ['spearman'], symmetric: true },
    files: {
      gold: 'sentence1\tsentence2\tlabel\nA\tB\t1.50\nC\tD\t2\n',
      train: 'sentence1;sentence2;label\nE;F;1,5\n',
    },
    traits: {
      fieldNames: ['sentence1', 'sentence2'],
      labelKind: 'number',
      symmetric: true,
      metrics: ['pearson'],
    },
    test: [row(0, ['A', 'B'], '1.5'), row(1, ['C', 'D'], '2')],
    train: [row(0, ['E', 'F'], '1.5')],
  },
  'extractive-qa': {
    task: { metrics: ['token-f1'] },
    files: {
      gold: squad('The cat sat.', ['q2', 'Who?', 'The cat'], ['q1', 'Why?']),
      train: jsonLines(
        { id: 't', question: 'Who sat?', context: 'A cat sat.', answers: { text: ['cat'] } },
        { id: 'u', question: 'When?', context: 'A cat sat.', answers: { text: [] } },
      ),
    },
    traits: { fieldNames: ['question', 'context'], labelKind: 'other' },
    test: [row('q1', ['Why?', 'The cat sat.'], ''), row('q2', ['Who?', 'The cat sat.'], 'cat')],
    train: [row('t', ['Who sat?', 'A cat sat.'], 'cat'), row('u', ['When?', 'A cat sat.'], '')],
  },
  'multiple-choice': {
    task: { metrics: ['accuracy'] },
    files: {
      gold: 'question_id,question,answer\nb,Which?,c\na,Who?,A\n',
      train: 'question,answer\nWhen?,1\n',
    },
    traits: { fieldNames: ['question'], labelKind: 'other' },
    test: [row('a', 'Who?', 'A'), row('b', 'Which?', 'C')],
    train: [row(0, 'When?', 'B')],
  },
  'short-answer': {
    task: { metrics: ['exact-match'] },
    files: {
      gold: jsonLines(
        { question: 'Where?', answer: ['Rome', 'Roma'] },
        { question: 'How many?', answer: '2 + 2 = 4\n#### 4' },
      ),
      train: 'question,answer\nWhen?,1969\n',
    },
    traits: { fieldNames: ['question'], labelKind: 'other' },
    test: [row(0, 'Where?', '["Roma","Rome"]'), row(1, 'How many?', '["4"]')],
    train: [row(0, 'When?', '["1969"]')],
  },
  'sequence-labelling': {
    task: { metrics: ['entity-f1'], labels: ['PER'] },
    files: {
      gold: '-DOCSTART- O\n\nAda B-PER\nran O\n\nIt O\nrains O\n',
      train: 'Bo b-per\nsat O\n\nOslo B-LOC\nfroze O\n\nRome B-LOC\nfell O\n',
    },
    traits: { fieldNames: ['tokens'], labelKind: 'other' },
    test: [row(0, 'Ada ran', 'B-PER O'), row(1, 'It rains', 'O O')],
    train: [row(0, 'Bo sat', 'B-PER O'), row(1, 'Oslo froze'), row(2, 'Rome fell')],
    warnings: ['unknown-labels'],
  },
  generation: {
    task: { metrics: ['bleu'] },
    files: { gold: 'A dog runs.\nA cat sits. \n', train: 'A bird sings.\n' },
    traits: { fieldNames: ['reference'], labelKind: 'none', textIsGold: true },
    test: [row(0, 'A dog runs.'), row(1, 'A cat sits.')],
    train: [row(0, 'A bird sings.')],
  },
  retrieval: {
    task: { metrics: ['map'], inputs: 'inputs' },
    files: {
      gold: '10 0 d1 1\n2 0 d2 1\n',
      inputs: '10\ttall trees\n7\tnot judged\n2\ttitle\n',
      train: jsonLines({ _id: '5', text: 'wide rivers' }, { _id: '6', text: 'hills' }),
    },
    traits: { fieldNames: ['query'], labelKind: 'none' },
    test: [row(2, 'title'), row(10, 'tall trees')],
    train: [row(5, 'wide rivers'), row(6, 'hills')],
  },
  'language-modelling': {
    task: { metrics: ['word-perplexity'] },
    files: {
      gold: jsonLines({ id: 'b', text: 'Second one' }, { id: 'a', text: 'First one' }),
      train: 'Some words\n\nMore words\n',
    },
    traits: { fieldNames: ['text'], labelKind: 'none' },
    test: [row('a', 'First one'), row('b', 'Second one')],
    train: [row(0, 'Some words'), row(2, 'More words')],
  },
  // Words are folded to capitals, as for scoring.
  'word-similarity': {
    task: { metrics: ['spearman'] },
    files: { gold: 'tiger\tcat\t7.50\nbook\tpaper\t6\n', train: 'cat\ttiger\t7.5\nsun\tmoon\t3\n' },
    traits: { fieldNames: ['word1', 'word2'], labelKind: 'number', symmetric: true },
    test: [row(0, ['TIGER', 'CAT'], '7.5'), row(1, ['BOOK', 'PAPER'], '6')],
    train: [row(0, ['CAT', 'TIGER'], '7.5'), row(1, ['SUN', 'MOON'], '3')],
  },
  'word-analogy': {
    task: { metrics: ['accuracy'] },
    files: { gold: ': family\nboy girl king queen\n', train: ': all\nman woman son daughter\n' },
    traits: { fieldNames: ['question'], labelKind: 'other', textIsGold: true },
    test: [row(0, 'BOY GIRL KING', 'QUEEN')],
    train: [row(0, 'MAN WOMAN SON', 'DAUGHTER')],
  },
};

describe('the examples of each type', () => {
  it.each(BUILT_IN_TYPES)('%s', async (type) => {
    expect(CASES).toHaveProperty([type]);
    const { task, files, traits, test, train, warnings = [] } = CASES[type];
    const read = await examplesOf(
      { type, gold: 'gold', train: 'train', validation: 'train', ...task },
      files,
    );
    expect(read).toMatchObject({ name: 'T', symmetric: false, textIsGold: false, ...traits });
    expect([read.test, read.train, read.validation]).toEqual([test, train, train]);
    expect([...new Set(codes(read.warnings))]).toEqual(warnings);
  });

  it.each([
    ['retrieval', 'map', '1 0 d1 1\n'],
    ['sequence-labelling', 'entity-f1', 'B-PER O\nO O O\n'],
    ['extractive-qa', 'token-f1', 'id\tanswer\na\tcat\n'],
    ['regression', 'pearson', 'label\n1\n2\n'],
  ])('%s without text warns, and refuses a train file', async (type, metric, gold) => {
    const task = { type, metrics: [metric], gold: 'gold' };
    const read = await examplesOf(task, { gold });
    expect([read.fieldNames, read.test[0].fields, codes(read.warnings)]).toEqual([
      [],
      [],
      ['no-text'],
    ]);
    const refused = await problemsOf(() => examplesOf({ ...task, train: 't' }, { gold, t: gold }));
    expect(codes(refused)).toEqual(['no-text']);
  });

  it('takes questions from inputs', async () => {
    const { test } = await examplesOf(
      { type: 'extractive-qa', metrics: ['token-f1'], gold: 'gold', inputs: 'inputs' },
      {
        gold: 'id\tanswer\nb\tcat\na\tmat\n',
        inputs: 'id\tquestion\tcontext\na\tWhere?\tP\nb\tWho?\tP\n',
      },
    );
    expect(test).toEqual([row('a', ['Where?', 'P'], 'mat'), row('b', ['Who?', 'P'], 'cat')]);
  });
});

describe('generation', () => {
  const task = { type: 'generation', metrics: ['bleu'], gold: 'test.en' };
  const files = {
    'test.en': 'A dog.\n',
    'test.de': 'Ein Hund.\n',
    'train.en': 'A cat.\n',
    'train.de': 'Eine\tKatze.\n',
    'long.en': 'One.\nTwo.\n',
    'train.jsonl': jsonLines(
      { id: 'x', article: 'Long.', summary: ['Short.', 'Brief.'] },
      { id: 'y', article: 'Wide.', summary: ['Thin.'] },
    ),
    'test.tsv': 'id\tarticle\tsummary\nb\tB long\tB\na\tA long\tA\n',
  };
  const train = ['train.de', 'train.en'];

  it('compares sources where there are inputs, and otherwise references', async () => {
    expect(await examplesOf({ ...task, train, inputs: 'test.de' }, files)).toMatchObject({
      fieldNames: ['source'],
      textIsGold: false,
      test: [{ fields: ['Ein Hund.'] }],
      train: [{ fields: ['Eine\tKatze.'] }],
    });
    expect((await examplesOf({ ...task, train }, files)).train).toEqual([row(0, 'A cat.')]);
  });

  it('reads tables', async () => {
    const tables = { ...task, gold: 'test.tsv', train: 'train.jsonl' };
    const sources = await examplesOf({ ...tables, columns: { text: 'article' } }, files);
    expect(sources.test).toEqual([row('a', 'A long'), row('b', 'B long')]);
    expect(sources.train).toEqual([row('x', 'Long.'), row('y', 'Wide.')]);
    const references = await examplesOf(tables, files);
    expect(references.test).toEqual([row('a', 'A'), row('b', 'B')]);
    expect(references.train).toEqual([row('x', 'Short.'), row('y', 'Thin.')]);
  });

  it('joins lines to a table in the order of its file', async () => {
    const { test } = await examplesOf({ ...task, gold: 'test.tsv', inputs: 'long.en' }, files);
    expect(test).toEqual([row('a', 'Two.'), row('b', 'One.')]);
  });

  it.each([
    ['unaligned-split', { train: ['train.de', 'long.en'] }],
    ['unaligned-inputs', { inputs: 'long.en' }],
    ['missing-column', { columns: { text: 'article' } }],
    ['ambiguous-column', { gold: 'test.tsv', columns: { text: 'summary' } }],
  ])('refuses with %s', async (code, keys) => {
    expect(codes(await problemsOf(() => examplesOf({ ...task, ...keys }, files)))).toEqual([code]);
  });
});

describe("an audit's keys", () => {
  it.each([
    ['unknown-key', 'columns.text', { preset: 'conll-2003', columns: { text: 'word' } }],
    ['unknown-key', 'inputs', { preset: 'conll-2003', inputs: 'tokens.txt' }],
    ['unknown-key', 'symmetric', { preset: 'squad-2.0', symmetric: true }],
    ['bad-value', 'symmetric', { preset: 'sst-2', symmetric: true, columns: { text: 'a' } }],
    ['bad-value', 'columns.text', { preset: 'sst-2', columns: { text: ['a', 'a'] } }],
    ['bad-value', 'train', { preset: 'sst-2', train: 'gold' }],
  ])('give %s for %s', async (code, key, task) => {
    const tasks = [{ name: 'T', gold: 'gold', ...task }];
    expect(await problemsOf(() => parseDefinition(yamlOf({ tasks })))).toMatchObject([
      { code, message: expect.stringContaining(key) },
    ]);
  });
});
