import { join } from 'node:path';
import { compileLatex, describeWithReference, itWithLatex, referencePath } from '@holdout/testing';
import { column, folderOf } from './support/files.js';
import { petsDefinition, pets, pushPets } from './support/pets.js';
import { holdout } from './support/processes.js';
import { ADMIN_TOKEN, Site } from './support/site.js';

// Two tasks of 200 rows. A run has the first rows right, two for each point of its score.
const LABELS = Array.from({ length: 200 }, (_, row) => (row % 2 ? 'dog' : 'cat'));
const GOLD = { 'pets.tsv': column('label', LABELS) };
const run = (score: number) =>
  column(
    'prediction',
    LABELS.map((label, row) => (row < 2 * score ? label : label === 'cat' ? 'dog' : 'cat')),
  );

/** The files of a system, from each task's score in each seed. */
const runs = (scores: Record<string, number[]>) =>
  Object.fromEntries(
    Object.entries(scores).flatMap(([task, seeds]) =>
      seeds.map((score, seed) => [`seed-${seed + 1}/${task}.tsv`, run(score)]),
    ),
  );

const BASE = runs({ indoor: [59, 60, 61], outdoor: [69, 70, 71] });
const OURS = runs({ indoor: [90, 91, 95], outdoor: [68, 70, 72] });

const definition = (slug: string, keys = {}) => {
  const tasks = ['indoor', 'outdoor'].map((name) => ({ ...petsDefinition('').tasks[0], name }));
  return petsDefinition(slug, { seeds: 3, tasks, ...keys });
};

const lines = (text: string) => text.trimEnd().split('\n');
/** The rows of a table in Markdown, without the header. */
const bodyOf = (text: string) =>
  lines(text)
    .filter((line) => line.startsWith('|'))
    .slice(2);

let site: Site;
let benchmark: string;
let [north, south] = ['', ''];
let ids: string[];
let paths: string[];

const enter = async (
  token: string,
  slug: string,
  files: Record<string, string>,
  fields: Record<string, string>,
) => (await site.submit(token, slug, files, { fields })).id;
const offline = (...args: string[]) => holdout(['table', '--benchmark', benchmark, ...args]);
const table = (slug: string, entries: string[], more = '', token?: string) =>
  site.call(`benchmarks/${slug}/table?${entries.map((id) => `entry=${id}`).join('&')}${more}`, {
    token,
  });

beforeAll(async () => {
  site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off' });
  [north, south] = [await site.user('North'), await site.user('South')];
  await site.push(definition('pets'), GOLD);
  benchmark = folderOf({ 'benchmark.yaml': JSON.stringify(definition('pets')), ...GOLD });
  ids = [
    await enter(north, 'pets', BASE, { name: 'base' }),
    await enter(south, 'pets', OURS, { name: 'ours' }),
  ];
  paths = [`base=${folderOf(BASE)}`, `ours=${folderOf(OURS)}`];
});

describe('a table of two systems', () => {
  it('speaks of bold only where there is some', async () => {
    const piped = await offline(...paths);
    expect(piped.stdout).toMatch(/\nPets\. .*average of the tasks/);
    expect(piped.stdout).not.toContain('bold');
    expect((await offline(...paths, '--format', 'markdown')).stdout).toContain('is in bold.');
  });

  it('has the same text from files, from ids and from the route', async () => {
    const options = [
      '--baseline',
      'base',
      '--spread',
      'sd',
      '--decimals',
      '1',
      '--format',
      'markdown',
    ];
    const { stdout } = await offline(...paths, ...options);
    expect(lines(stdout).slice(0, 4)).toEqual([
      '| System | indoor (accuracy) | outdoor (accuracy) | Avg. |',
      '| --- | ---: | ---: | ---: |',
      '| base | 60.0 ± 1.0 | **70.0** ± 1.0 | 65.0 ± 1.0 |',
      // The runs average 79, 80.5 and 83.5.
      '| ours | **91.0**\\* ± 2.6 | **70.0** ± 2.0 | **80.5**\\* ± 2.3 |',
    ]);
    expect(stdout).toMatch(
      /Pets\. Scores are medians over 3 seeds, ± the standard deviation\..* from base .*paired test.*Holm/,
    );
    expect((await site.cli(undefined, 'table', 'pets', ...ids, ...options)).stdout).toBe(stdout);

    const { json } = await offline(...paths, '--statistic', 'mean', '--json');
    expect(json.rows[1]).toEqual([
      'ours',
      ...['92.00', '70.00', '81.00'].map((figure) => ({ figure, bold: true })),
    ]);
    expect((await table('pets', ids, '&statistic=mean')).body).toEqual(json);
  });

  it("has the tests of `compare`, and the board's intervals", async () => {
    const { body: test } = await site.call(`compare?a=${ids[1]}&b=${ids[0]}`);
    const [{ tasks }] = (await site.board('pets')).entries;
    const { stdout } = await site.cli(
      undefined,
      'table',
      'pets',
      ...ids,
      '--baseline',
      ids[0],
      '--spread',
      'interval',
      '--format',
      'csv',
    );
    const [header, , ours] = lines(stdout).map((line) => line.split(','));
    expect(Object.fromEntries(header.map((title, at) => [title, ours[at]]))).toMatchObject({
      'indoor (accuracy)': '91',
      'indoor (accuracy) low': String(tasks.indoor.score.interval[0]),
      'indoor (accuracy) p': String(test.tasks.indoor.p),
      'outdoor (accuracy) significant': 'false',
      'Avg. p': String(test.p),
      'Avg. significant': 'true',
      baseline: 'base',
    });
  });

  it('is printed for a terminal by default, under the names that are given', async () => {
    const { stdout } = await site.cli(undefined, 'table', 'pets', `λ=0.1=${ids[1]}`, ids[0]);
    expect(lines(stdout).slice(2, 4)).toEqual([
      'λ=0.1   91.00     70.00     80.50',
      'base    60.00     70.00     65.00',
    ]);
    const { json } = await offline(paths[1].replace('ours', 'λ=0.1'), '--json');
    expect(json.rows[0][0]).toBe('λ=0.1');
  });

  itWithLatex('compiles, as does their comparison', async () => {
    const ofBoth = await offline(
      ...paths,
      '--baseline',
      'base',
      '--spread',
      'interval',
      '--format',
      'latex',
    );
    const gaps = await site.cli(undefined, 'compare', ids[0], ids[1], '--format', 'latex');
    const text = compileLatex(ofBoth.stdout + gaps.stdout);
    expect(text).toMatch(/Table 1: Pets[^]*ours +91\.00/);
    expect(text).toMatch(/indoor +accuracy +−31\.00/);
  });
});

it('prints a comparison as a table', async () => {
  const folders = paths.map((path) => path.slice(5));
  const ofPaths = await holdout([
    'compare',
    '--benchmark',
    benchmark,
    ...folders,
    '--format',
    'markdown',
  ]);
  const ofIds = await site.cli(undefined, 'compare', ...ids, '--format', 'markdown');
  for (const { stdout } of [ofPaths, ofIds]) {
    expect(bodyOf(stdout).map((line) => line.replace(/ \| \[.* \| (?=[a-z])/, ' '))).toEqual([
      '| indoor | accuracy | -31.00 significant |',
      '| outdoor | accuracy | 0.00 not distinguishable |',
      '| Score | average | -15.50 significant |',
    ]);
    expect(stdout).toContain("Holm's method");
  }
  const { text } = await site.call(`compare/export?a=${ids[0]}&b=${ids[1]}&format=csv`);
  expect(lines(text)[3]).toMatch(
    /^Score,-15\.5,.*,true,true,,base,ours,median,main,main,all,false$/,
  );
});

describe('--partial', () => {
  const half = () => `half=${folderOf(runs({ indoor: [80, 84] }))}`;

  it('is suggested for a system that is unfinished', async () => {
    const { code, stdout, stderr } = await offline(half());
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/add --partial[^]*no predictions for outdoor.*\(In half\)/);
  });

  it('marks fewer seeds, and gives no average over a missing task', async () => {
    const uneven = folderOf({
      ...runs({ indoor: [60, 61, 62], outdoor: [90] }),
      'seed-2/outdor.tsv': run(90),
    });
    const even = folderOf(runs({ indoor: [20, 22], outdoor: [30, 34] }));
    const { stdout, stderr } = await offline(
      paths[0],
      half(),
      `uneven=${uneven}`,
      `even=${even}`,
      '--partial',
      '--baseline',
      'base',
      '--spread',
      'sd',
      '--decimals',
      '1',
      '--format',
      'markdown',
    );
    expect(bodyOf(stdout)).toEqual([
      '| base | 60.0 ± 1.0 | 70.0 ± 1.0 | 65.0 ± 1.0 |',
      expect.stringMatching(/^\| half \| \*\*82\.0\*\*(\\\*)?† ± 2\.8 \| – \| – \|$/),
      '| uneven | 61.0 ± 1.0 | **90.0**\\*† | **75.5**† |',
      expect.stringMatching(
        /^\| even \| 21\.0\\\*† ± 1\.4 \| 32\.0(\\\*)?† ± 2\.8 \| 26\.5(\\\*)?† ± 2\.1 \|$/,
      ),
    ]);
    expect(stdout).toContain(
      '† Fewer than 3 seeds: half has 2; uneven has 1 on outdoor; even has 2.',
    );
    expect(stdout).toContain('No test was possible for uneven (Avg.).');
    expect(stdout).toContain('Seed variance is not included for uneven (outdoor).');
    expect(stderr).toContain('uneven: Ignored "seed-2/outdor.tsv"');
  });

  it('changes nothing for systems that are finished', async () => {
    const options = [...paths, '--baseline', 'base', '--spread', 'interval', '--format', 'csv'];
    const { stdout } = await offline(...options);
    expect(lines(stdout)).toHaveLength(3);
    expect((await offline(...options, '--partial')).stdout).toBe(stdout);
  });

  it('still refuses a broken file, and too many seeds', async () => {
    const cut = folderOf({ 'seed-1/indoor.tsv': column('prediction', ['cat']) });
    const many = folderOf(runs({ indoor: [1, 2, 3, 4] }));
    expect((await offline(cut, '--partial', '--json')).json.code).toBe('invalid-input');
    expect((await offline(many, '--partial', '--json')).json.problems).toMatchObject([
      { code: 'extra-seeds' },
    ]);
  });
});

describe('the route', () => {
  it('says what is wrong with a request', async () => {
    await pushPets(site, 'other');
    const foreign = await enter(north, 'other', pets(8), {});
    const replies = [
      await table('pets', []),
      await table('pets', [ids[0], foreign]),
      await table('pets', [ids[0], ids[0]]),
      await table('pets', ids, '&baseline=theirs'),
      await table('pets', ids, '&metrics=bleu'),
      await table('pets', Array(51).fill(ids[0])),
    ];
    expect(replies.map(({ body }) => body.code)).toEqual([
      'invalid-request',
      'not-found',
      'repeated-entry',
      'unknown-baseline',
      'unknown-metric',
      'invalid-request',
    ]);
    expect((await site.cli(undefined, 'table', 'pets', ids[0], '--partial')).stderr).toContain(
      '--partial is for paths',
    );
  });

  it('starts a CSV file with a byte-order mark on request', async () => {
    const start = async (more: string) => {
      const reply = await fetch(
        `${site.url}/api/v1/benchmarks/pets/table/export?entry=${ids[0]}&format=csv${more}`,
      );
      return Buffer.from(await reply.arrayBuffer())
        .toString()
        .split(',')[0];
    };
    expect([await start(''), await start('&bom=true')]).toEqual(['System', '\ufeffSystem']);
  });

  it('refuses entries of different tracks or phases', async () => {
    const tracks = ['indoor', 'outdoor'].map((name) => ({ name, tasks: [name] }));
    await site.push(
      definition('split', { seeds: 1, tracks, phases: [{ name: 'one' }, { name: 'two' }] }),
      GOLD,
    );
    const to = async (phase: string, track: string) =>
      (
        await site.submit(north, 'split', runs({ [track]: [70] }), {
          query: `?phase=${phase}&track=${track}`,
        })
      ).id;
    const first = await to('one', 'indoor');
    expect((await table('split', [first])).body).toMatchObject({
      header: ['System', 'accuracy'],
      caption: 'Pets, phase one, track indoor. Scores are of one run.',
    });
    expect((await table('split', [first, await to('one', 'outdoor')])).body.code).toBe(
      'different-tracks',
    );
    expect((await table('split', [first, await to('two', 'indoor')])).body.code).toBe(
      'different-test-sets',
    );
  });

  it('tells entries of one name apart, without naming an anonymous team', async () => {
    const hidden = await enter(south, 'pets', BASE, { name: 'base', anonymous: 'true' });
    const { body } = await table('pets', [ids[0], hidden]);
    expect(body.rows.map(([name]: string[]) => name)).toEqual(['base (North)', 'base (Anonymous)']);
  });

  it("shows a sealed phase's scores as its board does, before and after the reveal", async () => {
    await site.push(definition('sealed', { feedback: 'sealed', final: 'last' }), GOLD);
    const first = await enter(north, 'sealed', runs({ indoor: [1, 2, 3], outdoor: [1, 2, 3] }), {
      name: 'first',
    });
    const finals = [
      await enter(south, 'sealed', OURS, { name: 'ours' }),
      await enter(north, 'sealed', BASE, { name: 'base' }),
    ];
    const shown = async (more: string) => (await table('sealed', finals, more)).body;
    const averages = ({ rows }: any) => rows.map((row: any) => row.at(-1).figure);
    const onBoard = async (decimals: number) =>
      (await site.board('sealed')).entries.map(({ score }: any) => score.median.toFixed(decimals));

    const live = await shown('&decimals=6&spread=sd');
    expect(averages(live)).toEqual(await onBoard(1));
    expect(JSON.stringify(live)).not.toContain('±');
    expect(live.caption).toMatch(
      /public part.* Provisional\..*to a tenth.*does not release standard deviations/,
    );
    expect([(await shown('&basis=private')).code, (await shown('&sealed=true')).code]).toEqual([
      'sealed',
      'forbidden',
    ]);
    expect((await table('sealed', finals, '&sealed=true', ADMIN_TOKEN)).body.caption).toContain(
      'sealed scores',
    );

    await site.cli(ADMIN_TOKEN, 'benchmark', 'reveal', 'sealed', '--yes');
    const revealed = await shown('');
    expect(averages(revealed)).toEqual(await onBoard(2));
    expect(revealed.caption).toMatch(/^Pets, private part of the test set\. Scores/);
    // One entry that was not revealed keeps the whole table to the public part.
    expect((await table('sealed', [...finals, first])).body.caption).toContain('public part');
    expect((await table('sealed', [...finals, first], '&basis=private')).body.code).toBe('sealed');
  });
});

describeWithReference('SQuAD 2.0', () => {
  it("has the official scorer's exact match beside its F1", async () => {
    const tasks = [{ name: 'SQuAD', gold: referencePath('squad/dev-v2.0.json.gz') }];
    const squad = folderOf({
      'benchmark.yaml': JSON.stringify({
        slug: 'squad',
        title: 'SQuAD',
        feedback: 'full',
        preset: 'squad-2.0',
        tasks,
      }),
    });
    const file = (name: string) => join(referencePath('squad/predictions'), name);
    const systems = [
      `BERT=${file('v2.0-bert-single.json')}`,
      `BiDAF=${file('v2.0-bidaf-elmo.json.gz')}`,
    ];
    const options = ['--metrics', 'exact-match', '--baseline', 'BiDAF', '--format', 'markdown'];
    const { stdout } = await holdout(['table', '--benchmark', squad, ...systems, ...options]);
    expect(lines(stdout)[0]).toBe('| System | exact-match | token-f1 |');
    expect(bodyOf(stdout)).toEqual([
      '| BERT | **78.74** | **81.78**\\* |',
      '| BiDAF | 65.70 | 67.88 |',
    ]);
    expect(stdout).toContain('Only token-f1 is tested.');
  });
});
