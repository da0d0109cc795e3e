import { encodeTestSet, leaveOut, parseDefinition } from '@holdout/benchmark';
import {
  benchmarkOf,
  CLASSES,
  codes,
  cycle,
  NLI,
  problemsOf,
  publicRows,
  SPLIT_KEY,
  tsv,
  yamlOf,
} from './harness.js';

const GOLD = { 'gold.tsv': tsv(cycle(NLI, 6), 'label') };
const TASKS = [{ name: 'T', gold: 'gold.tsv', ...CLASSES }];
const withFile = (file: string | Buffer, gold = GOLD) =>
  benchmarkOf({ leaveOut: 'out.tsv', tasks: TASKS }, { ...gold, 'out.tsv': file });

describe('a file of examples to leave out', () => {
  it.each([
    ['as an audit writes it', 'task\tid\treason\nT\t0\texact\nT\t3\tnear\nT\t0\tcontaminated\n'],
    ['from a spreadsheet', '\ufeffID;Task\r\n3;T\r\n"0";"T"\r\n;\r\n'],
    ['as JSON Lines', '{"task":"T","id":3}\n{"task":"T","id":"0"}\n'],
  ])('is read %s', async (_, file) => {
    const { submit, bytes } = await withFile(file);
    // Rows 0 and 3 are the entailments, so one of the other four is right.
    const { result } = await submit({ 'T.tsv': tsv(cycle(NLI.slice(0, 2), 6)) });
    expect(result!.score.median).toBe(25);

    const { testSet } = await benchmarkOf({ tasks: TASKS }, GOLD);
    const inTurn = ['3', '0', '3'].reduce(
      (rest, id) => leaveOut(rest, [{ task: 'T', id }]),
      testSet,
    );
    expect(encodeTestSet(inTurn)).toEqual(bytes);
  });

  it('changes nothing if it has no rows', async () => {
    const { bytes } = await benchmarkOf({ tasks: TASKS }, GOLD);
    expect((await withFile('task\tid\treason\n')).bytes).toEqual(bytes);
  });

  it('may have an id as a spreadsheet needs it', async () => {
    const gold = { 'gold.tsv': 'id\tlabel\n-a\tneutral\nb\tneutral\n' };
    expect((await withFile("task,id\nT,'-a\n", gold)).testSet.leftOut()).toEqual({ T: 1 });
  });

  it('does not excuse a submission from those rows', async () => {
    const { submit } = await withFile('task\tid\nT\t5\n');
    expect(codes((await submit({ 'T.tsv': tsv(cycle(NLI, 5)) })).problems)).toEqual([
      'missing-ids',
    ]);
  });

  it.each([
    ['unknown-task', 'task\tid\nU\t0\n'],
    ['unknown-ids', 'task\tid\nT\t6\n'],
    ['missing-column', 'id\n1\n'],
    ['nothing-left', `task\tid\n${[0, 1, 2, 3, 4, 5].map((id) => `T\t${id}\n`).join('')}`],
  ])('is refused for %s', async (code, file) => {
    expect(await problemsOf(() => withFile(file))).toMatchObject([{ code, file: 'out.tsv' }]);
  });
});

it('does not apply one list to phases of different examples', async () => {
  const parse = (top: object, own: object) =>
    parseDefinition(
      yamlOf({ tasks: TASKS, ...top, phases: [{ name: 'dev' }, { name: 'test', ...own }] }),
    ).phases.map((phase) => phase.leaveOut);
  const [list, other] = [{ leaveOut: 'out.tsv' }, { tasks: [{ name: 'T', gold: 'other.tsv' }] }];
  expect(parse(list, {})).toEqual(['out.tsv', 'out.tsv']);
  expect(parse({}, { ...list, ...other })).toEqual([undefined, 'out.tsv']);
  expect(codes(await problemsOf(() => parse(list, other)))).toEqual(['bad-value']);
});

it('keeps the sides of a split, and refuses to empty one', async () => {
  const gold = { 'gold.tsv': tsv(cycle(NLI, 30), 'label') };
  const { testSet } = await benchmarkOf({ feedback: 'sealed', tasks: TASKS }, gold, {
    splitKey: SPLIT_KEY,
  });
  const before = publicRows(testSet);
  const shown = before.flatMap((isPublic, row) => (isPublic ? { task: 'T', id: `${row}` } : []));
  expect(publicRows(leaveOut(testSet, [shown[0]]))).toEqual(
    before.with(Number(shown[0].id), false),
  );
  expect(codes(await problemsOf(() => leaveOut(testSet, shown)))).toEqual(['nothing-left']);
});
