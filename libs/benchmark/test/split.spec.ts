import { finderInTestSet, importTestSet, parseDefinition, type TestSet } from '@holdout/benchmark';
import { DEFAULT_LIMITS } from '@holdout/formats';
import { decide, emptyState, SERVER } from '@holdout/rules';
import {
  benchmarkOf,
  codes,
  problemsOf,
  publicRows,
  randomOf,
  sourceOf,
  SPLIT_KEY,
  tsv,
  yamlOf,
} from './harness.js';
import { nested } from './samples/extractive-qa.js';
import { problem } from './task-of.js';

const BINARY = {
  name: 'T',
  type: 'classification',
  labels: [0, 1],
  metrics: 'accuracy',
  gold: 'gold.tsv',
};
const bits = (seed: number, length: number, share = 0.5) =>
  randomOf(seed, length).map((x) => Number(x < share));
const rowsOf = (length: number, more: (at: number) => object = () => ({})) =>
  bits(0, length).map((label, at) => ({ id: `e${at}`, label, ...more(at) }));
const table = (rows: object[]) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((row) => `${row.join('\t')}\n`).join('');

const sealed = (gold: string, task = {}, options = {}, feedback = 'sealed') =>
  benchmarkOf(
    { feedback, tasks: [{ ...BINARY, ...task }] },
    { 'gold.tsv': gold },
    { splitKey: SPLIT_KEY, ...options },
  );
const sidesById = (testSet: TestSet) =>
  Object.fromEntries(
    publicRows(testSet).map((side, row) => [testSet.manifest.tasks[0].ids![row], side]),
  );

describe('a split by hash', () => {
  it('makes 30% public, by key and id alone, and stays out of the manifest', async () => {
    const rows = rowsOf(3000);
    const { testSet, warnings } = await sealed(table(rows));
    const sides = publicRows(testSet);
    expect(sides.filter(Boolean).length / 3000).toBeCloseTo(0.3, 1);
    expect(warnings).toEqual([]);
    const changed = rows.map((row) => ({ ...row, label: 1 - row.label })).reverse();
    expect(publicRows((await sealed(table(changed))).testSet)).toEqual(sides);
    const other = await sealed(table(rows), {}, { splitKey: Buffer.from('other') });
    expect(publicRows(other.testSet)).not.toEqual(sides);
    expect((await sealed(table(rows), {}, {}, 'full')).testSet.manifest).toEqual(testSet.manifest);
  });

  it.each([
    ['sealed', undefined],
    ['blind', SPLIT_KEY],
  ])('is not made when %s with the key %s', async (feedback, splitKey) => {
    const { submit, track } = await sealed('label\n0\n1\n', {}, { splitKey }, feedback);
    const files = { 'T.tsv': tsv([0, 0]) };
    expect((await submit(files)).result!.score.median).toBe(50);
    expect(await problemsOf(() => submit(files, track, { bases: ['all', 'public'] }))).toEqual([
      problem('no-split', undefined, 'columns.split'),
    ]);
  });

  it("follows SQuAD's titles, when articles come and go", async () => {
    const questions = rowsOf(80).map(({ id }, at) => ({
      id,
      title: `Title ${at % 40}`,
      context: 'a',
      answers: ['a'],
    }));
    const task = {
      type: 'extractive-qa',
      metrics: 'token-f1',
      labels: undefined,
      gold: 'gold.json',
    };
    const sidesOf = async (some: typeof questions) => {
      const keys = { feedback: 'sealed', tasks: [{ ...BINARY, ...task }] };
      return sidesById(
        (await benchmarkOf(keys, { 'gold.json': nested(some) }, { splitKey: SPLIT_KEY })).testSet,
      );
    };
    const all = await sidesOf(questions);
    for (let at = 0; at < 40; at++) expect(all[`e${at}`]).toBe(all[`e${at + 40}`]);
    expect(all).toMatchObject(await sidesOf(questions.slice(47)));
  });

  it('is shared by two tasks with the same labels', async () => {
    const keys = { feedback: 'sealed', tasks: [BINARY, { ...BINARY, name: 'U' }] };
    const { testSet } = await benchmarkOf(
      keys,
      { 'gold.tsv': table(rowsOf(100)) },
      { splitKey: SPLIT_KEY },
    );
    expect(publicRows(testSet, 1)).toEqual(publicRows(testSet, 0));
  });

  it('warns of a small set, and refuses an empty side', async () => {
    expect(codes((await sealed(table(rowsOf(999)))).warnings)).toEqual(['small-split']);
    expect(codes(await problemsOf(() => sealed(table(rowsOf(1)))))).toEqual(['empty-side']);
  });
});

describe('a correction', () => {
  const CLUSTERED = { columns: { cluster: 'doc' } };
  const rows = rowsOf(400, (at) => ({ doc: `d${at % 100}` }));

  it('moves no row, whatever happens to labels, clusters and key', async () => {
    const first = await sealed(table(rows), CLUSTERED);
    const corrected = rowsOf(450, (at) => ({ doc: `x${at % 7}`, label: at % 2 }))
      .slice(20)
      .reverse();
    const options = { previous: first.testSet, splitKey: Buffer.from('other') };
    const second = await sealed(table(corrected), CLUSTERED, options);
    const [before, after] = [sidesById(first.testSet), sidesById(second.testSet)];
    for (let at = 20; at < 400; at++) expect(after[`e${at}`]).toBe(before[`e${at}`]);
    // Each new cluster has old rows of both sides.
    for (let at = 400; at < 450; at++) expect(after[`e${at}`]).toBe(false);

    for (const previous of [first.testSet, second.testSet]) {
      expect((await sealed(table(corrected), CLUSTERED, { ...options, previous })).bytes).toEqual(
        second.bytes,
      );
    }
  });

  it('puts a new row of an old cluster on its side, even if its old rows are gone', async () => {
    const { testSet: previous } = await sealed(table(rows), CLUSTERED);
    const added = rows.map((row) => ({ ...row, id: `new-${row.id}`, label: 1 - row.label }));
    const { testSet } = await sealed(table([...rows.slice(0, 50), ...added]), CLUSTERED, {
      previous,
      splitKey: Buffer.from('other'),
    });
    const [before, after] = [sidesById(previous), sidesById(testSet)];
    for (const { id } of rows) expect(after[`new-${id}`]).toBe(before[id]);
  });

  it('draws no new split for a renamed task or renamed ids', async () => {
    const { testSet: previous } = await sealed(table(rows));
    const renamed = await sealed(table(rows), { name: 'U' }, { previous });
    const renumbered = await sealed(table(rows).replaceAll('\ne', '\nf'), {}, { previous });
    expect(publicRows(renamed.testSet)).toEqual(publicRows(previous));
    expect(publicRows(renumbered.testSet)).toEqual(publicRows(previous));
  });

  it('warns where a removed row would shift the others', async () => {
    const { testSet: previous } = await sealed(bits(0, 1200).join('\n'));
    const { warnings } = await sealed(bits(0, 1200).slice(1).join('\n'), {}, { previous });
    expect(codes(warnings)).toEqual(['ids-are-positions']);
  });
});

describe('a split column', () => {
  const BY_COLUMN = { columns: { split: 'usage' } };
  const withSides = (...sides: string[]) =>
    table(rowsOf(sides.length, (at) => ({ usage: sides[at] })));

  it('needs no key, and may not move a row', async () => {
    const { testSet: previous } = await sealed(
      withSides('Public ', 'private', 'PRIVATE'),
      BY_COLUMN,
      { splitKey: undefined },
      'full',
    );
    expect(publicRows(previous)).toEqual([true, false, false]);
    const grown = await sealed(withSides('public', 'private', 'private', 'public'), BY_COLUMN, {
      previous,
    });
    expect(publicRows(grown.testSet)).toEqual([true, false, false, true]);
    expect(
      await problemsOf(() =>
        sealed(withSides('public', 'public', 'private'), BY_COLUMN, { previous }),
      ),
    ).toEqual([problem('split-moved', undefined, '1 example')]);
  });

  it.each([
    ['bad-split', withSides('public', 'zebra', 'private'), BY_COLUMN, undefined],
    ['bad-split', withSides('public', '', 'private'), BY_COLUMN, 3],
    ['empty-side', withSides('private', 'private'), BY_COLUMN, undefined],
    ['missing-column', table(rowsOf(3)), BY_COLUMN, undefined],
    ['ambiguous-column', table(rowsOf(3)), { columns: { split: 'label' } }, undefined],
    ['unknown-key', '', { ...BY_COLUMN, type: 'retrieval', metrics: 'map', labels: undefined }, 1],
  ])('gives %s', async (code, gold, task, line) => {
    const problems = await problemsOf(() => sealed(gold, task));
    expect(problems).toEqual([problem(code, line, 'columns.split')]);
    expect(JSON.stringify(problems)).not.toContain('zebra');
  });
});

describe('two phases', () => {
  const LABELS = bits(1, 1000);
  const [EARLY, LATE] = ['2027-01-01T00:00:00Z', '2027-02-01T00:00:00Z'];
  const [FULL, SEALED, BLIND] = ['full', 'sealed', 'blind'].map((feedback) => ({ feedback }));

  async function faults(
    a: object,
    b: object,
    revealed: string[] = [],
    golds = [tsv(LABELS, 'label')],
    name = 'T',
  ) {
    const { phases } = parseDefinition(
      yamlOf({
        phases: [
          { name: 'a', tasks: [BINARY], ...a },
          { name: 'b', tasks: [{ ...BINARY, name, labels: [1, 0], gold: 'b.tsv' }], ...b },
        ],
      }),
    );
    const open = (path: string) => sourceOf(path, golds.at(path === 'b.tsv' ? -1 : 0)!);
    const imported = await Promise.all(
      phases.map((phase) => importTestSet(phase, open, DEFAULT_LIMITS, { splitKey: SPLIT_KEY })),
    );
    // The phases as a site holds them, and then pushed again.
    const state = emptyState();
    const pushed = phases.map(({ name, feedback, final, opens, closes, reveal, tasks }) => {
      const [from, to, revealAt] = [opens, closes, reveal.at].map((at) =>
        at ? new Date(at) : null,
      );
      const settings: any = {
        name,
        feedback,
        final,
        opens: from,
        closes: to,
        revealAt,
        revealEvery: null,
        quota: {},
      };
      const testSet = { blob: name, tracks: [], taskNames: tasks.map((task) => task.name) };
      const versions = {
        liveVersion: 1,
        pushedVersion: 1,
        revealedVersion: 1,
        settledAt: null,
        revealedAt: null,
      };
      state.phases.push({
        ...settings,
        ...versions,
        id: name,
        reveals: Number(revealed.includes(name)),
      });
      state.versions.push({
        ...testSet,
        id: name,
        phaseId: name,
        version: 1,
        hasBeenLive: true,
        withheld: [],
      });
      return { settings, testSet, newPhaseId: '', newVersionId: '' };
    });
    for (const [at, other] of [
      [0, 1],
      [1, 0],
    ]) {
      const matches = await finderInTestSet(imported[at].testSet)(imported[other].testSet);
      state.comparisons.push({ shown: phases[at].name, hidden: phases[other].name, matches });
    }
    const now = new Date(0);
    const push = {
      importId: '',
      receivedAt: now,
      settings: state.settings,
      access: {},
      phases: pushed,
    };
    const decision = decide(state, SERVER, { type: 'push', ...push }, now);
    return decision.isAllowed ? [] : codes(decision.refusal.problems);
  }

  const until = (at: string) => ({ reveal: { at } });
  it.each([
    [FULL, FULL, [], false],
    [SEALED, FULL, [], true],
    [FULL, BLIND, [], true],
    [SEALED, FULL, ['a'], false],
    [{ ...BLIND, ...until(LATE) }, { ...FULL, opens: LATE }, [], false],
    [{ ...BLIND, ...until(LATE) }, { ...FULL, opens: EARLY }, [], true],
    [BLIND, BLIND, [], true],
    [{ ...BLIND, ...until(EARLY) }, { ...SEALED, opens: LATE }, [], false],
    [BLIND, SEALED, ['a'], false],
    [{ ...SEALED, ...until(LATE) }, { ...SEALED, ...until(LATE) }, [], false],
    [{ ...SEALED, ...until(LATE) }, { ...BLIND, ...until(LATE) }, [], true],
    [SEALED, BLIND, ['a'], true],
    [{ ...SEALED, closes: EARLY }, { ...BLIND, opens: LATE }, ['a'], false],
  ])('on the same labels: %j and %j, with %j revealed', async (a, b, revealed, isRefused) => {
    expect(await faults(a, b, revealed)).toEqual(isRefused ? ['shared-labels'] : []);
  });

  it('may not split the same labels in two ways', async () => {
    const phase = { ...SEALED, ...until(LATE) };
    expect(await faults(phase, phase, [], undefined, 'U')).toEqual(['shared-labels']);
  });

  const named = LABELS.map((label, at) => ({ id: `e${at}`, label }));
  it.each([
    ['another order', table(named), table(named.toReversed()), true],
    ['no ids', table(named.toReversed()), LABELS.toReversed().join('\n'), true],
    [
      'a few corrections',
      table(named),
      table(named.map((row, at) => (at % 50 ? row : { ...row, label: 0 })).slice(9)),
      true,
    ],
    ['other labels', table(named), bits(2, 1000).join('\n'), false],
    [
      'other labels, nearly all of one class',
      bits(2, 5000, 0.01).join('\n'),
      bits(3, 5000, 0.01).join('\n'),
      false,
    ],
  ])('are told by content: %s', async (_, first, second, isRefused) => {
    expect(await faults(SEALED, FULL, [], [first, second], 'U')).toEqual(
      isRefused ? ['shared-labels'] : [],
    );
  });
});
