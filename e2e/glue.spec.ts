import { cpSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import {
  describeWithReference,
  GLUE_DEV_FILES,
  readReferenceJson,
  referencePath,
} from '@holdout/testing';
import { folderOf } from './support/files.js';
import { holdout, temporaryFolder } from './support/processes.js';
import { ADMIN_TOKEN, Site } from './support/site.js';

const GOLD = Object.entries(GLUE_DEV_FILES).filter(([task]) => task !== 'WNLI');

const system = (name: string) => referencePath('glue/dev-submissions', name);

describeWithReference('GLUE, with its dev sets as the hidden labels', () => {
  let site: Site;
  let benchmark: string;
  const submit = async (name: string, ...paths: string[]) =>
    site.cli(await site.user(name), 'submit', 'glue', ...paths, '--name', name, '--json');

  beforeAll(async () => {
    const tasks = GOLD.map(
      ([name, file]) => `  - { name: ${name}, gold: ${referencePath('glue/dev', file)} }\n`,
    );
    const head = 'slug: glue\ntitle: GLUE\nfeedback: full\nseeds: 5\npreset: glue-dev-8\ntasks:\n';
    benchmark = folderOf({ 'benchmark.yaml': head + tasks.join('') });
    site = await Site.create();
    const pushed = await site.cli(ADMIN_TOKEN, 'benchmark', 'push', benchmark, '--json');
    expect(pushed).toMatchObject({ code: 0, json: { status: 'imported' } });
  });

  it('ranks two five-seed systems by the scores of the reference scorers', async () => {
    const seeds = readdirSync(system('tfidf')).map((seed) => join(system('tfidf'), seed));
    expect((await submit('tfidf', ...seeds)).code).toBe(0);
    const bertlike = await submit('bertlike', system('bertlike'));
    expect(bertlike.code).toBe(0);

    const board = (await site.cli(undefined, 'board', 'glue', '--json')).json;
    expect(board).toMatchObject({ phase: 'main', track: 'main', version: 1, total: 2 });
    expect(
      board.entries.map(({ rank, name, score }: any) => [
        rank,
        name,
        score.median.toFixed(4),
        score.mean.toFixed(4),
      ]),
    ).toEqual([
      [1, 'bertlike', '83.5715', '83.4931'],
      [2, 'tfidf', '63.0235', '62.9856'],
    ]);
    expect(Object.keys(board.entries[0].tasks)).toEqual(GOLD.map(([task]) => task));
    expect(board.entries[0].tasks.CoLA.metrics.mcc.signature).toMatch(/^mcc\|version:1/);
    expect((await site.cli(undefined, 'board', 'glue')).stdout).toMatch(/1 +1 +bertlike .* 83\.57/);

    const offline = await holdout([
      'score',
      '--benchmark',
      benchmark,
      system('bertlike'),
      '--json',
    ]);
    expect(offline.json.id).toBeUndefined();
    expect(offline.json.result).toMatchObject({
      score: { median: bertlike.json.result.score.median },
      tasks: { 'STS-B': { score: { seeds: bertlike.json.result.tasks['STS-B'].score.seeds } } },
    });
  });

  it("makes one paper's table of them, with the server and without", async () => {
    const options = [
      '--baseline',
      'tfidf',
      '--merge',
      '--statistic',
      'mean',
      '--spread',
      'sd',
      '--format',
      'markdown',
    ];
    const names = ['bertlike', 'tfidf'];
    const ids = (await site.board('glue')).entries.map(({ submissionId }: any) => submissionId);
    const online = await site.cli(undefined, 'table', 'glue', ...ids, ...options);
    const offline = await holdout([
      'table',
      '--benchmark',
      benchmark,
      ...names.map(system),
      ...options,
    ]);
    expect(offline.stdout).toBe(online.stdout);

    const cases = readReferenceJson('glue/cases.json');
    const expected = (name: string, task: string) => {
      const seeds = [1, 2, 3, 4, 5].map((seed) => {
        const { mcc, spearman, accuracy } = cases.find(
          (one: any) => one.name === `${name} seed ${seed} ${task}`,
        ).expected;
        return 100 * ({ CoLA: mcc, 'STS-B': spearman }[task] ?? accuracy);
      });
      const mean = seeds.reduce((a, b) => a + b) / 5;
      const sd = Math.sqrt(seeds.reduce((sum, score) => sum + (score - mean) ** 2, 0) / 4);
      const figure = name === 'tfidf' ? mean.toFixed(2) : `**${mean.toFixed(2)}**\\*`;
      return `${figure} ± ${sd.toFixed(2)}`;
    };
    const columns = ['CoLA', 'SST-2', 'MRPC', 'STS-B', 'QQP', 'MNLI-m MNLI-mm', 'QNLI', 'RTE'];
    const [header, , ...rows] = online.stdout
      .split('\n')
      .map((line) => line.slice(2, -2).split(' | '));
    expect([header[1], header[6], header[9]]).toEqual([
      'CoLA (mcc)',
      'MNLI-m/mm (accuracy)',
      'Avg.',
    ]);
    for (const [at, name] of names.entries()) {
      const cells = columns.map((tasks) =>
        tasks
          .split(' ')
          .map((task) => expected(name, task))
          .join(' / '),
      );
      expect(rows[at]).toEqual([name, ...cells, expect.stringContaining(['83.49', '62.99'][at])]);
    }
    expect(online.stdout).toContain('average of the tasks’ means, counting MNLI once.');
  });

  it('recognises swapped MNLI files', async () => {
    const folder = temporaryFolder();
    cpSync(system('bertlike'), folder, { recursive: true });
    const seed = join(folder, 'seed-2');
    const [matched, mismatched] = readdirSync(seed)
      .filter((name) => name.startsWith('MNLI'))
      .map((name) => join(seed, name));
    renameSync(matched, join(seed, 'aside'));
    renameSync(mismatched, matched);
    renameSync(join(seed, 'aside'), mismatched);

    const { code, json } = await submit('swapped', folder);
    expect([code, json.status, json.result]).toEqual([1, 'rejected', null]);
    expect(json.problems).toContainEqual(
      expect.objectContaining({ code: 'swapped-files', file: expect.stringContaining('seed-2/') }),
    );
  });

  it('recognises missing seeds', async () => {
    const { json } = await submit('one seed', join(system('bertlike'), 'seed-1'));
    expect(json).toMatchObject({ status: 'rejected', problems: [{ code: 'missing-seeds' }] });
  });
});
