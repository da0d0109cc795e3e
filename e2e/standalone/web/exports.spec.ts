import { readFileSync } from 'node:fs';
import { compileLatex, itWithLatex } from '@holdout/testing';
import { parse } from 'csv-parse/sync';
import { inBrowser, openTab, rowsOf } from '../../support/browser.js';
import { petsDefinition } from '../../support/pets.js';
import { ADMIN_TOKEN, Site } from '../../support/site.js';
import { missing, splitGold, splitTask } from '../../support/split-task.js';

let site: Site;

/** Three seeds that miss this many of the 60 public rows. The last collapses, so mean and median differ. */
const seeds = (tasks: string[], misses: number) =>
  Object.fromEntries(
    tasks.flatMap((task, at) =>
      [0, 3, 24].map((more, seed) => [
        `seed-${seed}/${task}.tsv`,
        missing(misses + 6 * at + more, 0),
      ]),
    ),
  );

beforeAll(async () => {
  site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off' });
  const teams = [await site.user('北京'), await site.user('Łódź')];
  for (const [slug, names, feedback] of [
    ['lone', ['A'], 'sealed'],
    ['suite', ['A', 'B'], 'full'],
  ] as const) {
    const tasks = names.map((name) => splitTask(name, 'gold.tsv'));
    const keys = { title: `The ${slug}`, seeds: 3, feedback, tasks };
    const pushed = await site.push(petsDefinition(slug, keys), { 'gold.tsv': splitGold() });
    expect(pushed).toMatchObject({ status: 'imported' });
    for (const [at, name] of ['β-large', 'small'].entries()) {
      const sent = await site.submit(teams[at], slug, seeds([...names], 3 + 6 * at), {
        fields: { name },
      });
      expect(sent.status).toBe('scored');
    }
  }
});

/** The leader's scores, worked out by hand. `lone` counts the 60 public rows, and `suite` all 200. */
const LONE = { 'Median (accuracy)': '90.0', 'Mean (accuracy)': '80.0' };
const SUITE = { Median: '95.50', Mean: '92.50' };
// The score that ranks comes first.
const VIEWS = [
  ['lone', 'median', { ...LONE, 'macro-f1': '90.0', mcc: '80.0' }],
  [
    'lone',
    'mean',
    { 'Mean (accuracy)': '80.0', 'Median (accuracy)': '90.0', 'macro-f1': '80.0', mcc: '60.0' },
  ],
  ['suite', 'median', { ...SUITE, 'A (accuracy)': '97.00', 'B (accuracy)': '94.00' }],
  [
    'suite',
    'mean',
    { Mean: '92.50', Median: '95.50', 'A (accuracy)': '94.00', 'B (accuracy)': '91.00' },
  ],
] as const;

const exported = async (slug: string, query: string) =>
  (await site.call(`benchmarks/${slug}/leaderboard/export?${query}`)).text;

/** The columns of scores, as their titles and then a row for each entry. */
const scoresOf = ([titles, ...rows]: string[][]) =>
  [titles, ...rows].map((row) =>
    row.filter((_, at) => !/^(Rank|Range|Entry|Team|95\\?% interval|Tries|Note)/.test(titles[at])),
  );

const withMeasures = ([titles, measures, ...rows]: string[][]) => [
  titles.map((title, at) => (measures[at] ? `${title} (${measures[at]})` : title)),
  ...rows,
];

const READERS = {
  markdown: (text: string) =>
    text.match(/^\| (?!---).*/gm)!.map((line) => line.slice(2, -2).split(' | ')),
  html: (text: string) =>
    text
      .match(/<tr>.*/g)!
      .map((line) => [...line.matchAll(/>([^<]*)<\/t[dh]>/g)].map(([, cell]) => cell)),
  latex: (text: string) =>
    withMeasures(
      text
        .match(/^.+(?= \\\\$)/gm)!
        .map((line) => line.replace(/\{\\scriptsize (.*?)\}/g, '$1').split(' & ')),
    ),
};

/** What every table of this view must hold, from the board's own reply. */
async function expectedOf(slug: string, sort: string) {
  const { columns, entries } = await site.board(slug, `?sort=${sort}`);
  if (sort === 'mean') columns.unshift(...columns.splice(1, 1));
  const values = entries.map((entry) =>
    columns.map(({ task, metric, statistic }) => {
      const { score, metrics } = task ? entry.tasks[task] : entry;
      return (metric ? metrics[metric] : score)[statistic];
    }),
  );
  const titles = columns.map(({ title, measure }) => (measure ? `${title} (${measure})` : title));
  const rounded = values.map((row) => row.map((value) => value.toFixed(slug === 'lone' ? 1 : 2)));
  return { columns, values, table: [titles, ...rounded] };
}

it.each(VIEWS)('exports the columns and numbers of %s by %s', async (slug, sort, leader) => {
  const { columns, values, table } = await expectedOf(slug, sort);
  expect(table.slice(0, 2)).toEqual([Object.keys(leader), Object.values(leader)]);

  for (const [format, read] of Object.entries(READERS)) {
    expect(scoresOf(read(await exported(slug, `sort=${sort}&format=${format}`)))).toEqual(table);
  }
  const rows: any[] = parse(await exported(slug, `sort=${sort}&format=csv`), { columns: true });
  const names = columns.map((one) => [one.task, one.metric, one.statistic].filter(Boolean));
  expect(rows.map((row) => names.map((name) => Number(row[name.join(' ')])))).toEqual(values);

  const { stdout } = await site.cli(undefined, 'board', slug, '--sort', sort);
  const [titles, measures, ...lines] = stdout.split('\n\n')[0].split('\n');
  expect(titles).toMatch(new RegExp(columns.map(({ title }) => title).join(' .*')));
  expect(measures).toContain('accuracy');
  expect(lines.map((line) => line.replace(/\[.*\]/, '').match(/\d+\.\d+/g))).toEqual(
    table.slice(1),
  );
});

it('says which board it is, and how it was narrowed, in every format', async () => {
  const query = 'search=small&only=teams&entries=all&format=';
  const { filter } = JSON.parse(await exported('lone', `${query}json`));
  expect(filter).toMatch(/^Every public entry.* Baselines are left out.*“small”/);
  for (const format of ['markdown', 'html', 'latex']) {
    expect(await exported('lone', query + format)).toMatch(
      /^[^%]*The lone. Provisional. Phase main, track main. Test set version 1, public part.*Baselines are left out.*small/m,
    );
  }
  expect(parse(await exported('lone', `${query}csv`), { columns: true })).toMatchObject([
    { phase: 'main', track: 'main', provisional: 'true', basis: 'public', filter },
  ]);
  const path = 'benchmarks/lone/leaderboard/export?sealed=true&format=markdown';
  expect((await site.call(path, { token: ADMIN_TOKEN })).text).toContain('no final ranking');
});

it('starts the CSV with the columns of 0.1.0', async () => {
  const scores = 'median,median low,median high,mean,mean low,mean high,sd';
  expect(await exported('lone', 'format=csv')).toMatch(
    `rank,best rank,worst rank,entry,team,${scores},seed variance included,` +
      `${scores.replace(/^|,/g, '$&A ')},A signature,parameters,pretrainingTokens,steps,flops,` +
      'preprocessingOnTrainOnly,testSetGuidedChoices,trainingCutoff,trainedAfterInputs,paperUrl,' +
      'codeUrl,team submissions,version,basis,received,submission,A metric,',
  );
});

it.each(['leaderboard/export?format=csv', 'overview/export?format=csv', 'records/results.csv?'])(
  'gives %s a byte-order mark only on request',
  async (path) => {
    const bytes = async (more: string) => {
      const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
      const reply = await fetch(`${site.url}/api/v1/benchmarks/suite/${path}${more}`, { headers });
      return Buffer.from(await reply.arrayBuffer()).toString();
    };
    const plain = await bytes('');
    expect(plain).toMatch(/^(rank|team),/);
    expect(await bytes('&bom=true')).toBe(`\ufeff${plain}`);
  },
);

itWithLatex('prints the names and the caption', async () => {
  const text = compileLatex(await exported('lone', 'format=latex'));
  expect(text).toMatch(/Provisional[^]*β-large +⟨U\+5317⟩⟨U\+4EAC⟩ +90\.0/);
});

inBrowser('the site', () => {
  it("fits GLUE's nine columns in a laptop's window", async () => {
    const names = ['CoLA', 'SST-2', 'MRPC', 'STS-B', 'QQP', 'MNLI-m', 'MNLI-mm', 'QNLI', 'RTE'];
    const tasks = names.map((name) => splitTask(name, 'gold.tsv'));
    const keys = { seeds: 3, feedback: 'full', tasks };
    await site.push(petsDefinition('nine', keys), { 'gold.tsv': splitGold() });
    await site.submit(await site.user('Nine'), 'nine', seeds(names, 3));
    const page = await openTab(site, { viewport: { width: 1280, height: 720 } });
    await page.goto('/benchmarks/nine');
    expect(await rowsOf(page, 'Leaderboard')).toHaveLength(1);
    const board = page.getByRole('region', { name: 'Leaderboard' });
    expect(await board.evaluate((one: any) => one.scrollWidth - one.clientWidth)).toBe(0);
    await page.close();
  });

  it.each(VIEWS)('shows and downloads the same for %s by %s', async (slug, sort) => {
    const page = await openTab(site);
    await page.goto(`/benchmarks/${slug}?sort=${sort}`);
    const rows = await rowsOf(page, 'Leaderboard');
    const titles = (await page.getByRole('columnheader').allInnerTexts()).map((text) =>
      text.replace(/ [↑↓]/, '').replace(/\s*\n\s*(.+)/, ' ($1)'),
    );
    const firstFigures = rows.map((row) => row.map((cell) => /\d+\.\d+/.exec(cell)?.[0] ?? ''));
    expect(scoresOf([titles, ...firstFigures])).toEqual((await expectedOf(slug, sort)).table);

    for (const [link, format, start] of [
      ['CSV', 'csv', '\ufeff'],
      ['LaTeX', 'latex', ''],
    ]) {
      const saved = page.waitForEvent('download');
      await page.getByRole('link', { name: link }).click();
      expect(readFileSync(await (await saved).path(), 'utf8')).toBe(
        start + (await exported(slug, `sort=${sort}&format=${format}`)),
      );
    }
    await page.close();
  });
});
