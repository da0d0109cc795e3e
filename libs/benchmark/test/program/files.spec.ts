import { gzipSync } from 'node:zlib';
import {
  checkSubmission,
  discoverRuns,
  sampleSubmission,
  withoutIgnored,
} from '@holdout/benchmark';
import { DEFAULT_LIMITS, openUploads } from '@holdout/formats';
import { describeWithSandbox } from '@holdout/testing';
import { bundleOf, codes, problemsOf, sourceOf } from '../harness.js';
import { CONSTANT, csv, folderOf, inFolder, programTask } from './programs.js';

describe('the files of a run', () => {
  const task = (name: string, keys = {}) => ({
    name,
    type: 'program',
    aliases: [],
    files: [],
    optional: false,
    ...keys,
  });
  const found = (names: string[], tasks = [task('T')], seeds = 1) => {
    const bundles = [bundleOf(Object.fromEntries(names.map((name) => [name, ''])))];
    const describe = ({ files, problems }: ReturnType<typeof discoverRuns>) => [
      ...codes(problems),
      ...files.map(
        ({ task, seed, source, paths }) =>
          `${task} ${seed}: ${paths?.toSorted().join(' ') ?? source.name}`,
      ),
    ];
    const discovery = discoverRuns(bundles, tasks, seeds, DEFAULT_LIMITS);
    const packed = withoutIgnored(bundles, discovery);
    expect(describe(discoverRuns(packed, tasks, seeds, DEFAULT_LIMITS))).toEqual(
      describe(discovery),
    );
    return describe(discovery);
  };

  it('keeps every name and folder, though not the weights of a model', () => {
    expect(
      found([
        '1.npy',
        '2.npy',
        'answer',
        'config.json',
        'run1/x.png',
        'run2/x.png',
        'pytorch_model.bin',
      ]),
    ).toEqual(['T 1: 1.npy 2.npy answer config.json run1/x.png run2/x.png']);
  });

  it.each([
    ['out/seed-1', 'out/seed-2'],
    ['run1', 'run2'],
    ['out/1', 'out/2'],
    ['seed-1.zip', 'seed-2.zip'],
  ])('starts below the folders of seeds, %s and %s', (a, b) => {
    const names = [a, b].flatMap((seed) => [`${seed}/3.txt`, `${seed}/de/4.txt`]);
    expect(found(names, undefined, 2)).toEqual(['T 1: 3.txt de/4.txt', 'T 2: 3.txt de/4.txt']);
  });

  it('counts the seeds', () => {
    expect(found(['seed-1/a', 'seed-2/a', 'README.md'])[0]).toBe('extra-seeds');
    expect(found(['seed-1/a', 'seed-1/b'], undefined, 2)[0]).toBe('missing-seeds');
    expect(found(['p_seed1.x', 'p_seed2.x'], undefined, 2)).toEqual([
      'T 1: p_seed1.x',
      'T 2: p_seed2.x',
    ]);
  });

  it('starts where `files` does', () => {
    const tasks = [task('T', { files: ['sub/*.txt'] })];
    expect(found(['mine/sub/a.txt', 'mine/meta.json', 'other.txt'], tasks)).toEqual([
      'T 1: meta.json sub/a.txt',
    ]);
  });

  it('leaves the files of other tasks, and stray ones, out of a suite', () => {
    const tasks = [task('T'), task('RTE', { type: 'classification' })];
    const names = ['seed-1', 'seed-2'].flatMap((seed) =>
      ['RTE.tsv', 'T/a.x', 'T/b/c', 'log.txt'].map((name) => `${seed}/${name}`),
    );
    expect(found(names, tasks, 2)).toEqual([
      'T 1: a.x b/c',
      'T 2: a.x b/c',
      'RTE 1: seed-1/RTE.tsv',
      'RTE 2: seed-2/RTE.tsv',
    ]);
  });

  it('gives all programs of a track the files that name none of them', () => {
    expect(found(['answer.txt', 'de.txt'], [task('en'), task('de')])).toEqual([
      'en 1: answer.txt',
      'de 1: answer.txt de.txt',
    ]);
  });

  it('gives a program with rows the files beside them only if it has `files`', () => {
    const names = ['x/pred.csv', 'x/meta.json'];
    expect(found(names, [task('T', { rows: {} })])).toEqual(['T 1: pred.csv']);
    expect(found(names, [task('T', { rows: {}, files: ['pred.csv', 'meta.json'] })])).toEqual([
      'T 1: meta.json pred.csv',
    ]);
  });
});

describeWithSandbox('what a program is given', () => {
  it("has a gold folder's files, and a lone file under the name that `files` gives", async () => {
    const gold = await folderOf({ 'a.txt': 'A\r\n', 'sub/b.bin': 'B' });
    const { submit, runs } = await programTask(CONSTANT, {
      gold,
      task: { gold: 'ref', files: ['answer.txt'] },
    });
    await submit({ 'mine.out': 'x\r\n' });
    expect(inFolder(runs[0], 'input')).toEqual({
      'ref/a.txt': 'A\r\n',
      'ref/sub/b.bin': 'B',
      'res/answer.txt': 'x\r\n',
    });
    expect(codes((await submit({ 'a.out': '', 'b.out': '' })).problems)).toEqual(['missing-file']);
  });

  it('has gzipped gold unpacked, and predictions gzipped if `files` says so', async () => {
    const script = 'echo score: $(cat $1/g.txt)$(gunzip < $2/p.gz) > $3/scores.txt';
    const { submit } = await programTask(script, {
      gold: gzipSync('4'),
      task: { gold: 'g.txt.gz', files: ['p.gz'] },
    });
    expect((await submit({ p: '2' })).result?.score.median).toBe(42);
  });

  const FORMATS = {
    csv: ['id,label\n', 'b,"two, or\n\nmore ""quoted"""\n', 'c,1.0\n', 'a, spaced\n', ''],
    tsv: ['label\tid\n', 'it"s\tb\n', '1.0\tc\n', 'é\ta\n', ''],
    jsonl: [
      '',
      '{"id": "b",  "label": 1.0}\n',
      '{"id": "c", "label": [1, "]"]}\n',
      '{"label": 12345678901234567890, "id": "a"}\n',
      '',
    ],
    json: [
      '[\n',
      '{"id": "b", "label": 1.0},\n',
      '{"id": "c", "label": "\\",}"},\n',
      '{"id": "a", "label": [1,\n2]}\n',
      ']\n',
    ],
  };

  it.each(Object.entries(FORMATS))(
    'keeps the text of %s rows in a subset, however they were saved',
    async (extension, [head, b, c, a, tail]) => {
      const [gold, name] = [head + b + c + a + tail, `gold.${extension}`];
      const { submit, runs } = await programTask(CONSTANT, {
        gold: `\uFEFF${gold.replaceAll('\n', '\r\n')}`,
        task: { gold: name, rows: { id: 'id' } },
        top: { leaveOut: 'out.csv' },
        files: { 'out.csv': 'task,id\nT,c\n' },
      });
      const sent = Buffer.from(
        `\uFEFF${(head + c + b + a + tail).replaceAll('\n', '\r\n')}\r\n`,
        'utf16le',
      );
      expect((await submit({ [`p.${extension}`]: sent })).problems).toEqual([]);
      const subset = head + b + a + tail;
      expect(inFolder(runs[0], 'input')).toEqual({
        [`ref/${name}`]: subset,
        [`res/p.${extension}`]: subset,
      });
    },
  );

  it('takes an unnamed index, ids under two names, no header, a title, and a map of ids', async () => {
    const { submit, runs } = await programTask(CONSTANT, {
      gold: await folderOf({ 'rows.csv': 'label,key\nx,1\ny,0\n', 'classes.txt': 'x y' }),
      task: { gold: 'ref', rows: { id: 0, file: 'rows.csv' }, columns: { id: 'key' } },
    });
    for (const [sent, given] of [
      [',p\n0,y\n1,x\n', ',p\n1,x\n0,y\n'],
      ['My run\n\nid,p\n0,y\n,\n1,x\n', 'id,p\n1,x\n0,y\n'],
      ['```\n0,y\n1,x\n```\n', '1,x\n0,y\n'],
      ['0\ty\n1\tx', '1\tx\n0\ty\n'],
      ['{"0": "y", "1": "x"}', '{\n"1": "x",\n"0": "y"\n}\n'],
    ]) {
      runs.length = 0;
      await submit({ 'p.txt': sent }, { programMilliseconds: 0 });
      expect(runs.map((run) => run['input/res/p.txt'])).toEqual([given]);
    }
  });
});

describe('rows', () => {
  const task = { rows: { id: 'id' }, files: ['answer.csv'] };
  const gold = csv(['secret-a', 'secret-b', 'secret-c']);

  it('are checked against the manifest, with no run', async () => {
    const { submit, runs } = await programTask(CONSTANT, { gold, task });
    const problemsIn = async (text: string) => codes((await submit({ 'p.csv': text })).problems);
    expect(await problemsIn('id,p\nr0,a\nr0,a\nr9,a\n')).toEqual([
      'unknown-ids',
      'repeated-ids',
      'missing-ids',
    ]);
    expect(await problemsIn(csv('abc'.split(''), 'key,p'))).toEqual(['missing-column']);
    expect(await problemsIn('{"id": ["r0", "r1", "r2"], "p": [1, 2, 3]}')).toEqual(['not-a-table']);
    expect(runs).toEqual([]);
  });

  it('leave neither labels nor the program in the manifest, whose sample is valid', async () => {
    const { testSet, track } = await programTask(`${CONSTANT} # secret`, {
      gold,
      task,
      top: { seeds: 2 },
    });
    expect(JSON.stringify(testSet.manifest)).not.toMatch(/secret|score\.sh|gold\.csv/);
    const bundles = await openUploads(
      [sourceOf('s.zip', await sampleSubmission(testSet.manifest))],
      DEFAULT_LIMITS,
    );
    expect(
      (await checkSubmission(testSet.manifest, track, bundles, DEFAULT_LIMITS)).problems,
    ).toEqual([]);
  });

  it('are refused in a gold file that is unclear, without quoting it', async () => {
    const refusal = async (text: string | Buffer, keys: object) => {
      const problems = await problemsOf(() => programTask(CONSTANT, { gold: text, task: keys }));
      expect(JSON.stringify(problems)).not.toContain('secret');
      return codes(problems);
    };
    expect(await refusal('id,l\nsecret,a\nsecret,b\n', task)).toEqual(['repeated-ids']);
    expect(await refusal('secret,a\nsecret2,b\n', task)).toEqual(['missing-column']);
    expect(await refusal('secret,a\nother,b\n', { rows: { id: 0 } })).toEqual(['ambiguous-header']);
    expect(await refusal(await folderOf({ a: gold, b: gold }), task)).toEqual(['bad-gold-folder']);
  });
});
