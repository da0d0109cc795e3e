import { parseDefinition, parseSliceKey, sliceKey, summariseTasks } from '@holdout/benchmark';
import {
  benchmarkOf,
  CLASSES,
  codes,
  cycle,
  NLI,
  oneTask,
  presetTask,
  problemsOf,
  tsv,
  yamlOf,
} from '../harness.js';
import { parquetOf } from '../samples/rows.js';

const LABELS = cycle(NLI, 6);
const goldOf = (cells: unknown[]) =>
  cells.map((genre, id) => `${JSON.stringify({ id, label: NLI[id % 3], genre })}\n`).join('');
const tsvOf = (cells: string[]) =>
  `id\tlabel\tgenre\n${cells.map((cell, id) => `${id}\t${NLI[id % 3]}\t${cell}\n`).join('')}`;
const sliced = (gold: string | Buffer, slices: unknown = ['genre'], keys = {}) =>
  oneTask({ ...CLASSES, columns: { slices }, ...keys }, gold);

/** Each slice's name and rows. */
const membersOf = ({ testSet }: any) =>
  testSet.slices(testSet.manifest.tasks[0]).map(({ value, rows }: any) => [value, [...rows]]);

describe('a column of slices', () => {
  const LISTS = [['a', 'b'], ['b'], [], ['a'], ['b', 'b'], []];

  it.each([
    ['JSON', goldOf([['a', 'b'], 'b', null, [' a', null], ['b', 'b'], undefined]), 'genre'],
    ['Parquet', parquetOf({ label: LABELS, genre: LISTS }), 'genre'],
    ['pandas', tsvOf(["['a', 'b']", "['b']", '[]', "['a']", "['b' 'b']", 'NaN']), 'genre'],
    ['a separator', tsvOf(['a; b', 'b;', '', 'a', 'b;b', 'N/A']), { column: 2, separator: ';' }],
  ])('puts a row in several slices, or in none: %s', async (_, gold, column) => {
    expect(membersOf(await sliced(gold, [column]))).toEqual([
      ['a', [0, 3]],
      ['b', [0, 1, 4]],
    ]);
  });

  it('guesses no separator, and says so', async () => {
    const task = await sliced(tsvOf(['a;b', 'a', 'b', 'a', 'a', 'b']));
    expect(membersOf(task)[1]).toEqual(['a;b', [0]]);
    expect(codes(task.warnings)).toEqual(['slices-unsplit']);
  });

  it('gives one name to spellings that look alike', async () => {
    const gold = goldOf(['caf\u00e9 x', ' cafe\u0301 \u00a0x ', '7.0', 7, 'A', 'a']);
    expect(membersOf(await sliced(gold))).toEqual([
      ['7', [2, 3]],
      ['A', [4]],
      ['a', [5]],
      ['caf\u00e9 x', [0, 1]],
    ]);
  });

  it.each([
    ['bad-slice', ['secret\0', 'a'], 'genre'],
    ['bad-slice', ['secret\ud800', 'a'], 'genre'],
    ['bad-slice', ['secret'.repeat(40), 'a'], 'genre'],
    ['bad-slice', [{ secret: 1 }, 'a'], 'genre'],
    ['bad-slice', ['', null], 'genre'],
    ['too-many-slices', Array.from({ length: 501 }, (_, at) => `secret${at}`), 'genre'],
    ['missing-column', ['secret'], 'topic'],
    ['missing-column', ['secret'], 3],
    ['ambiguous-column', ['secret'], 'label'],
    ['ambiguous-column', ['secret'], 'id'],
  ])('is refused as %s, quoting no cell (%#)', async (code, cells, column) => {
    const problems = await problemsOf(() => sliced(goldOf(cells), [column]));
    expect(codes(problems)).toEqual([code]);
    expect(problems[0].message).not.toContain('secret');
  });

  it.each([
    ['slices-follow-labels', [...'abcabc'], {}],
    ['slices-of-one', [...'abcdef'], {}],
    ['outside-slices', ['a', 'a', 'b', 'b', '', ''], { averageOver: 'genre' }],
  ])('gets the warning %s', async (code, cells, keys) => {
    expect(codes((await sliced(goldOf(cells), ['genre'], keys)).warnings)).toEqual([code]);
  });

  it('is in no manifest, and a changed cell makes other bytes', async () => {
    const [one, other, same] = await Promise.all(
      [goldOf([...'xxyyyx']), goldOf([...'xxyyzy']), tsvOf([...'xxyyyx'])].map((gold) =>
        sliced(gold),
      ),
    );
    expect(one.testSet.manifest).toEqual(other.testSet.manifest);
    expect(summariseTasks(one.testSet.manifest)[0].slices).toEqual(['genre']);
    expect([one.bytes.equals(other.bytes), one.bytes.equals(same.bytes)]).toEqual([false, true]);
    expect((await oneTask(CLASSES, goldOf([...'xxyyyx']))).bytes.toString()).not.toMatch(/slices/);
  });

  it('loses the rows of leaveOut, and a slice that has no other', async () => {
    const tasks = [{ name: 'T', gold: 'g', ...CLASSES, columns: { slices: 'genre' } }];
    const files = { g: goldOf([...'xxyyyz']), out: 'task,id\nT,0\nT,5\n' };
    const { submit } = await benchmarkOf({ tasks, leaveOut: 'out' }, files);
    const { result } = await submit({ 'T.tsv': tsv(cycle([NLI[0]], 6)) });
    expect(result?.tasks.T.slices).toEqual({
      genre: {
        x: { examples: 1, score: expect.objectContaining({ median: 0 }) },
        y: { examples: 3, score: expect.objectContaining({ median: expect.closeTo(100 / 3, 9) }) },
      },
    });
  });
});

describe('examples of several rows', () => {
  const conll = (second: string) =>
    `word genre tag\nAda news B-PER\nsang ${second} O\n\nRome web B-LOC\n`;
  const entities = {
    type: 'sequence-labelling',
    metrics: ['entity-f1'],
    columns: { slices: 'genre' },
  };
  const queries = { type: 'retrieval', metrics: ['map'], columns: { slices: 'genre' } };

  it('take the value that their rows share', async () => {
    expect(membersOf(await oneTask(entities, conll('news')))).toEqual([
      ['news', [0]],
      ['web', [1]],
    ]);
  });

  it.each([
    ['bad-slice', entities, conll('web')],
    ['bad-slice', queries, 'qid,docno,rel,genre\n1,a,1,news\n1,b,0,web\n'],
    ['missing-column', queries, '1 0 a 1\n'],
  ])('are refused as %s (%#)', async (code, task, gold) => {
    expect(codes(await problemsOf(() => oneTask(task, gold)))).toEqual([code]);
  });
});

it.each([
  { ...CLASSES, averageOver: 'genre' },
  { ...CLASSES, columns: { slices: ['genre', { column: 2, name: 'genre' }] } },
  {
    type: 'program',
    program: 'p',
    metrics: [{ id: 's', direction: 'higher' }],
    columns: { slices: 'a' },
  },
])('refuses a definition that cannot be sliced so (%#)', async (keys) => {
  const definition = yamlOf({ tasks: [{ name: 'T', gold: 'g', ...keys }] });
  expect(codes(await problemsOf(() => parseDefinition(definition)))).toEqual(['bad-value']);
});

it('gives a slice a key that no task has', () => {
  const name = { task: 'T', column: 'a/"b', value: '"]/\0' };
  expect(sliceKey(name.task, name.column, name.value)).not.toContain('\0');
  expect(parseSliceKey(sliceKey(name.task, name.column, name.value))).toEqual(name);
  expect(parseSliceKey('T ["a","b"]')).toBeUndefined();
});

describe("GLUE's diagnostic set", () => {
  const FULL =
    'Lexical Semantics\tPredicate-Argument Structure\tLogic\tKnowledge\tDomain\tPremise\tHypothesis\tLabel\n' +
    '\t\tNegation\t\tNews\tp\th\tneutral\n' +
    'Quantifiers\t\tNegation;Conjunction\t\tNews\tp\th\tentailment\n' +
    '\tAnaphora/Coreference\t\t\tACL\tp\th\tentailment\n';

  it('is sliced by the categories that its gold has', async () => {
    const task = await presetTask('AX', FULL);
    expect(task.testSet.manifest.tasks[0].slices).toEqual([
      'Lexical Semantics',
      'Predicate-Argument Structure',
      'Logic',
    ]);
    expect(membersOf(task).slice(2)).toEqual([
      ['Conjunction', [1]],
      ['Negation', [0, 1]],
    ]);
  });

  it('stays as it was if the gold has none, or the definition wants none', async () => {
    const plain = await presetTask('AX', tsv(['neutral', 'entailment', 'entailment'], 'label'));
    const off = await presetTask('AX', FULL, { columns: { slices: [] } });
    expect(plain.testSet.encode().toString()).not.toMatch(/slices/i);
    expect(off.testSet.encode()).toEqual(plain.testSet.encode());
  });
});
