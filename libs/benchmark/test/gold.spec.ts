import { inspect } from 'node:util';
import { gzipSync } from 'node:zlib';
import { decodeTestSet, suiteDirection, summariseTasks } from '@holdout/benchmark';
import {
  benchmarkOf,
  CLASSES,
  codes,
  NLI,
  NUMBERS,
  oneTask,
  presetTask,
  problemsOf,
  tsv,
} from './harness.js';

const CLEAN = tsv(NLI, 'label');

describe('a test set', () => {
  it.each([
    ['gzip', {}, gzipSync(CLEAN)],
    ['UTF-16', {}, Buffer.from('\uFEFF' + CLEAN.replaceAll('\n', '\r\n'), 'utf16le')],
    ['other order', {}, 'label,idx\nContradiction,2.0\nentailment,0.0\n"neutral",1.0'],
    ['no ids', {}, 'text\tlabel\n"a\tentailment\nb"\tneutral\nc\tcontradiction'],
    ['no header', {}, CLEAN.replace(/.*\n/, '')],
    ['pandas', {}, ',label\n0,entailment\n1,neutral\n2,contradiction'],
    ['declared name', { columns: { label: 'y' } }, tsv(NLI, 'y')],
    [
      'position below a header',
      { columns: { label: 1 } },
      'x\ty\na\tentailment\nb\tneutral\nc\tcontradiction',
    ],
    [
      'position',
      { columns: { label: 0 }, header: false },
      'entailment\tlabel\nneutral\tb\ncontradiction\tc',
    ],
  ])('has the same bytes however it was saved: %s', async (_, keys, gold) => {
    const clean = await oneTask(CLASSES, CLEAN);
    expect((await oneTask({ ...CLASSES, ...keys }, gold)).bytes).toEqual(clean.bytes);
  });

  it('changes with labels and rules, but not with title, quota or path', async () => {
    const { bytes } = await oneTask(CLASSES, CLEAN);
    const moved = {
      title: 'Other',
      quota: { total: 1 },
      tasks: [{ ...CLASSES, name: 'T', gold: 'x' }],
    };
    expect((await benchmarkOf(moved, { x: CLEAN })).bytes).toEqual(bytes);
    expect((await oneTask(CLASSES, tsv(NLI.toReversed(), 'label'))).bytes).not.toEqual(bytes);
    expect((await oneTask({ ...CLASSES, report: ['mcc'] }, CLEAN)).bytes).not.toEqual(bytes);
  });

  it('is stored in format 1', async () => {
    const stored =
      '{"format":1,"gold":[{"values":[0,1,2]}],"manifest":{"seeds":1,"tasks":[{"aliases":[],"files":[],"ids":null,' +
      '"labelAliases":[],"labels":["entailment","neutral","contradiction"],"metrics":[{"averaged":true,"id":"accuracy",' +
      '"name":"accuracy","options":{}}],"name":"T","optional":false,"size":3,"type":"classification","weight":1}]}}';
    expect((await oneTask(CLASSES, CLEAN)).bytes.toString()).toBe(stored);
    expect(() => decodeTestSet(Buffer.from('{"format":2}'))).toThrow('later Holdout');
    expect(() => decodeTestSet(Buffer.from('{"gold":[0,1,x'))).toThrow(
      'The stored test set is damaged',
    );
  });

  it('has a manifest that depends on neither the labels nor their order', async () => {
    const task = { ...CLASSES, ignoreLabels: ['-'] };
    const one = await oneTask(task, 'id,label\nq10,neutral\nq9,neutral\nq2,-');
    const other = await oneTask(task, 'id,label\nq2,entailment\nq9,contradiction\nq10,neutral');
    expect(one.testSet.manifest).toEqual(other.testSet.manifest);
    expect(one.testSet.manifest.tasks[0]).toMatchObject({ size: 3, ids: ['q2', 'q9', 'q10'] });
  });

  it('shows no label when it is logged', async () => {
    const { testSet } = await oneTask(NUMBERS, tsv([1.234, 5], 'label'));
    expect(JSON.stringify(testSet) + inspect(testSet, { depth: null })).not.toContain('1.234');
  });

  it('is summarised with directions and signatures', async () => {
    const { testSet, track } = await oneTask(CLASSES, CLEAN);
    const tasks = summariseTasks(testSet.manifest);
    const metric = {
      name: 'accuracy',
      id: 'accuracy',
      averaged: true,
      direction: 'higher',
      signature: 'accuracy|version:1',
    };
    expect(tasks).toEqual([
      {
        name: 'T',
        type: 'classification',
        size: 3,
        weight: 1,
        optional: false,
        aliases: [],
        files: [],
        labels: NLI,
        metrics: [metric],
      },
    ]);
    expect(suiteDirection(tasks, track)).toBe('higher');
  });
});

describe('a gold file', () => {
  it.each([
    ['unknown-label', 3, CLASSES, tsv(['neutral', 'SECRET'], 'label')],
    ['class-numbers', 2, CLASSES, tsv([777, 777], 'label')],
    ['hidden-labels', undefined, CLASSES, tsv([-1, -1], 'label')],
    ['hidden-labels', undefined, NUMBERS, tsv(['-1.0', '-1.0'], 'label')],
    ['empty-value', 3, CLASSES, tsv(['neutral', ''], 'label')],
    ['ragged-row', 2, CLASSES, 'id\ttext\tlabel\n0\tSECRET neutral\n1\ta\tneutral'],
    ['repeated-ids', 3, CLASSES, 'id,label\nSECRET,neutral\nSECRET,neutral'],
    ['bad-id', 2, CLASSES, 'id,label\n,neutral\nb,neutral'],
    ['missing-column', undefined, CLASSES, 'SECRET\tneutral\tb\nc\tneutral\td'],
    [
      'missing-column',
      undefined,
      { ...CLASSES, columns: { label: 'y' } },
      'SECRET,neutral\nb,neutral',
    ],
    ['missing-column', undefined, { ...CLASSES, columns: { label: 2 } }, CLEAN],
    ['ambiguous-column', undefined, CLASSES, 'label,gold_label\nneutral,neutral'],
    ['ambiguous-column', undefined, CLASSES, ',label\n1,neutral\n0,neutral'],
    ['bad-quoting', 3, CLASSES, 'text,label\n"a,b",neutral\n"SECRET,neutral'],
    ['not-a-number', 3, NUMBERS, tsv([777, 'SECRET'], 'label')],
    ['ambiguous-number', 2, NUMBERS, tsv(['1,777', '777'], 'label')],
    ['out-of-range', 3, { ...NUMBERS, range: [0, 5] }, tsv([1, 777], 'label')],
    ['total-row', 4, NUMBERS, 'id,label\na,700\nb,77\nTotal,777'],
    ['constant-gold', undefined, NUMBERS, tsv([777, 777], 'label')],
    ['empty-file', undefined, { ...CLASSES, ignoreLabels: ['SECRET'] }, tsv(['SECRET'], 'label')],
  ])('is refused for %s, with no cell quoted (%#)', async (code, line, task, gold) => {
    const problems = await problemsOf(() => oneTask(task, gold));
    expect(problems).toEqual([{ code, file: 'gold.tsv', line, message: expect.any(String) }]);
    expect(problems[0].message).not.toMatch(/SECRET|777|neutral/);
  });

  it.each([
    ['title-skipped', {}, 'Our labels\n' + CLEAN],
    ['gold-reordered', {}, 'index,label\n1,neutral\n0,neutral'],
    ['ids-assumed', {}, 'example_id,label\n1,neutral\n0,neutral'],
    ['no-header', { columns: { label: 1 } }, 'a,neutral\nb,neutral'],
  ])('is imported with the warning %s', async (code, keys, gold) => {
    expect(codes((await oneTask({ ...CLASSES, ...keys }, gold)).warnings)).toEqual([code]);
  });

  it('has its problems reported with those of the others', async () => {
    const tasks = ['A', 'B'].map((name) => ({ ...CLASSES, name, gold: name }));
    const problems = await problemsOf(() =>
      benchmarkOf({ tasks, seeds: 21 }, { A: '', B: 'label' }),
    );
    expect(codes(problems)).toEqual(['seeds-limit', 'empty-file', 'empty-file']);
  });

  it.each([
    ['CoLA', 'src\t1\t\t"A fine one.\nsrc\t0\t*\tBad one a."\n', [1, 0]],
    [
      'MRPC',
      '\uFEFFQuality\t#1 ID\t#2 ID\t#1 String\t#2 String\n1\t7\t8\t"a\tb"\n0\t5\t6\tc\td\n',
      [1, 0],
    ],
    [
      'QQP',
      'id\tqid1\tqid2\tquestion1\tquestion2\tis_duplicate\n1\t7\t8\ta\tb\t1\n0\t5\t6\tc\td\t0\n',
      [1, 0],
    ],
    ['MNLI-m', 'index\tpairID\tlabel1\tgold_label\n0\t9n\tneutral\tentailment\n', ['entailment']],
    [
      'MNLI-m',
      'premise,label,idx\na,2,0\nb,0,1\nc,1,2',
      ['contradiction', 'entailment', 'neutral'],
    ],
  ])("is read in %s's own layout (%#)", async (task, gold, answers) => {
    const { submit } = await presetTask(task, gold);
    expect((await submit({ [`${task}.tsv`]: tsv(answers) })).result?.score.median).toBe(100);
  });

  it("may not number a preset's classes unless it is an export", async () => {
    expect(codes(await problemsOf(() => presetTask('RTE', tsv([0, 1], 'label'))))).toEqual([
      'class-numbers',
    ]);
  });
});
