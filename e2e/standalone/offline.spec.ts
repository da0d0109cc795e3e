import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { column, folderOf } from '../support/files.js';
import { PETS_GOLD, petsDefinition, petsFile } from '../support/pets.js';
import { holdout, temporaryFolder } from '../support/processes.js';

describe('benchmark init', () => {
  const SST = 'sentence\tlabel\nfine \t1\ndull \t0\ngood \t1\nflat \t0\n';
  const init = (cwd: string, ...args: string[]) =>
    holdout(['benchmark', 'init', ...args, '--json'], {}, cwd);

  it("finds a preset's files and writes a commented definition that scores", async () => {
    const cwd = folderOf({
      'data: v1/SST-2/dev.tsv': SST,
      'data: v1/SST-2/train.tsv': SST,
      'out.tsv': column('prediction', [1, 0, 1, 1]),
    });
    expect(await init(cwd, 'mine', '--preset', 'sst-2', '--from', 'data: v1')).toMatchObject({
      code: 0,
      json: { tasks: [{ name: 'SST-2', gold: '../data: v1/SST-2/dev.tsv', size: 4 }] },
    });
    expect(readFileSync(join(cwd, 'mine/benchmark.yaml'), 'utf8')).toMatch(/^# /);
    const { json } = await holdout(['score', '--benchmark', 'mine', 'out.tsv', '--json'], {}, cwd);
    expect(json.result.score.median).toBe(75);
    expect((await init(cwd, 'mine')).json.code).toBe('exists');
  });

  it('does not choose between two files', async () => {
    const cwd = folderOf({ 'a/SST-2/dev.tsv': SST, 'b/SST-2/dev.tsv': SST });
    expect(await init(cwd, '--preset', 'sst-2', '--from', '.')).toMatchObject({
      code: 1,
      json: { problems: [{ code: 'ambiguous-gold' }] },
    });
  });

  it('writes a definition to fill in when there is no preset', async () => {
    expect(await init(temporaryFolder())).toMatchObject({ code: 0, json: { problems: [] } });
  });
});

it.each([
  ['markdown', String.raw`| my\_model | 80.00 | 80.00 | [`, '] | 70.00 | 26.46 |'],
  ['latex', String.raw`my\_model & 80.00 & 80.00 & [`, '] & 70.00 & 26.46'],
  [
    'csv',
    'Model,accuracy,Score,Low,High,Mean,SD,Interval unreliable\nmy_model,80,80,',
    ',70,26.457',
  ],
])('score prints the row for a paper as %s', async (format, start, end) => {
  const cwd = folderOf({
    'benchmark.yaml': JSON.stringify(petsDefinition('pets', { seeds: 3 })),
    ...PETS_GOLD,
    'my_model/seed-1.tsv': petsFile(9),
    'my_model/seed-2.tsv': petsFile(8),
    'my_model/seed-3.tsv': petsFile(4),
  });
  const args = ['score', '--benchmark', '.', 'my_model', '--format', format];
  const { stdout } = await holdout(args, {}, cwd);
  expect(stdout).toContain(start);
  expect(stdout).toContain(end);
});

it('score loads a package that only some files need', async () => {
  const cwd = folderOf({
    'benchmark.yaml': JSON.stringify(petsDefinition('pets', { seeds: 1 })),
    ...PETS_GOLD,
    'run/pets.tsv': petsFile(9),
  });
  execFileSync('tar', ['czf', 'run.tar.gz', 'run'], { cwd });
  const { json } = await holdout(['score', '--benchmark', '.', 'run.tar.gz', '--json'], {}, cwd);
  expect(json.result.score.median).toBe(90);
});

it('gives the same digits where WebAssembly cannot run', async () => {
  const values = (step: number) => Array.from({ length: 50 }, (_, row) => ((row * step) % 17) / 7);
  const task = {
    name: 'sts',
    type: 'regression',
    gold: 'gold.tsv',
    metrics: ['pearson', 'spearman'],
  };
  const cwd = folderOf({
    'benchmark.yaml': JSON.stringify({
      slug: 'sts',
      title: 'Synthetic',
      feedback: 'full',
      seeds: 1,
      tasks: [task],
    }),
    'gold.tsv': column('label', values(3)),
    'sts.tsv': column('prediction', values(5)),
  });
  const score = async (env = {}) =>
    (await holdout(['score', '--benchmark', '.', 'sts.tsv', '--json'], env, cwd)).json.result;
  const usual = await score();
  expect(usual.score.interval[0]).toBeLessThan(usual.score.median);
  expect(await score({ NODE_OPTIONS: '--jitless' })).toEqual(usual);
});
