import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { asCell, columnOf } from './support/overview.js';
import { temporaryFolder } from './support/processes.js';
import { SharedTask } from './support/shared-task.js';
import { Site } from './support/site.js';
import { missing, splitGold, splitTask } from './support/split-task.js';
import { ADMIN, newPerson, type Person } from './support/teams.js';

// Every object has a `constructor`, so this track finds any lookup that forgets that.
const TRACKS = ['amh', 'no', 'constructor'];

let site: Site;
let task: SharedTask;
let [red, green, blue]: Person[] = [];
const entries: Record<string, { id: string }> = {};

/** Of 60 public and 140 private rows, the entry gets this many wrong. */
async function enter(who, name: string, track: string, wrong: [number, number], fields = {}) {
  const options = {
    query: `?track=${track}&baseline=${who === ADMIN}`,
    fields: { name, ...fields },
  };
  const entry = await site.submit(who.token, task.slug, { 'out.tsv': missing(...wrong) }, options);
  expect(entry.status).toBe('scored');
  entries[name] = entry;
}

const read = (path: string, caller?: typeof ADMIN) => task.ok(caller, 'GET', path);
const file = async (path: string, caller?: typeof ADMIN) =>
  (await task.call(caller, 'GET', path)).text;

/** Each row as its name and the names of its entries. */
const layout = async (query = '') =>
  (await read(`overview?${query}`)).rows.map(({ name, tracks }) =>
    [name, ...TRACKS.map((one) => (Object.hasOwn(tracks, one) ? tracks[one].name : '-'))].join('|'),
  );

const CELLS = {
  markdown: (text: string) =>
    text.match(/^\| (?!---).*/gm)!.map((it) => it.slice(2, -2).split(' | ')),
  latex: (text: string) =>
    text
      .match(/.*(?= \\\\$)/gm)!
      .filter((line) => line && !line.includes('scriptsize'))
      .map((it) => it.split(' & ')),
  html: (text: string) =>
    text
      .match(/<tr>.*/g)!
      .map((it) => [...it.matchAll(/>([^<]*)<\/t[dh]>/g)].map(([, cell]) => cell)),
};

/** Compares each track's column with its board, in the page and in every export. */
async function expectAsBoards(query: string, caller?: typeof ADMIN) {
  for (const track of TRACKS) {
    const [ours, theirs] = [`${query}&sort=${track}`, `${query}&track=${track}`];
    const both = (format: string) =>
      Promise.all([
        file(`overview/export?${ours}&format=${format}`, caller),
        file(`leaderboard/export?${theirs}&format=${format}`, caller),
      ]);
    const overview = await read(`overview?${ours}`, caller);
    const { phase, version, basis, provisional, sealed, withheld, ...board } = await read(
      `leaderboard?${theirs}`,
      caller,
    );
    expect(overview).toMatchObject({ phase, version, basis, provisional, sealed, withheld });
    expect(columnOf(overview, track)).toEqual(board.entries.map(asCell));
    expect(JSON.parse((await both('json'))[0])).toEqual(overview);

    const [wide, long] = (await both('csv')).map((text): any[] => parse(text, { columns: true }));
    const titles = ['rank', 'median', 'median low', 'median high', 'submission'];
    expect(
      wide
        .map((row) => [...titles.map((title) => row[`${track} ${title}`]), row.basis])
        .filter(([rank]) => rank),
    ).toEqual(long.map((row) => [...titles.map((title) => row[title]), row.basis]));

    for (const [format, cellsOf] of Object.entries(CELLS)) {
      const [[header, ...rows], [titles, ...ranked]] = (await both(format)).map(cellsOf);
      // Outside LaTeX, the metric follows the title.
      const at = (names: string[], title: string) =>
        names.indexOf(format === 'latex' ? title : `${title} (accuracy)`);
      expect(rows.map((row) => row[at(header, track)]).filter((it) => /\d/.test(it))).toEqual(
        ranked.map((row) => `${row[at(titles, 'Median')]} (${row[0]})`),
      );
    }
  }
}

const push = (keys = {}, gold = splitGold()) =>
  site.push(
    {
      ...{ slug: task.slug, title: 'Languages', feedback: 'sealed', tracks: 'per-task' },
      ...{ tasks: [{ each: TRACKS, ...splitTask('{each}') }], ...keys },
    },
    Object.fromEntries(TRACKS.map((name) => [`${name}.tsv`, gold])),
  );

beforeAll(async () => {
  site = await Site.create();
  task = new SharedTask(site);
  red = await newPerson(site, 'Red');
  green = await newPerson(site, '=Green_1');
  blue = await newPerson(site, 'Blue');
  expect(await push()).toMatchObject({ status: 'imported' });
});

// Each step builds on those before it.

it('has a row for each team and for each baseline, with the entries of the boards', async () => {
  expect(await read('overview')).toMatchObject({ total: 0, rows: [] });
  await enter(ADMIN, 'majority', 'amh', [30, 70]);
  await enter(ADMIN, 'majority', 'no', [30, 70]);
  await enter(red, 'overfit', 'amh', [1, 56]);
  await enter(red, 'honest', 'amh', [7, 7]);
  await enter(red, 'red-no', 'no', [6, 14]);
  await enter(red, 'red-third', 'constructor', [6, 14]);
  await enter(green, 'tied', 'no', [6, 21]);
  await enter(green, 'private', 'amh', [0, 0], { private: 'true' });
  await enter(blue, 'withdrawn', 'amh', [2, 2]);
  await enter(blue, 'copied', 'no', [2, 2]);
  await task.ok(blue, 'POST', `/submissions/${entries.withdrawn.id}/withdrawal`);
  await task.disqualify(entries.copied);

  expect(await layout()).toEqual([
    'Red|overfit|red-no|red-third',
    'Baseline: majority|majority|majority|-',
    '=Green_1|-|tied|-',
  ]);
  await expectAsBoards('');
  expect(await file('overview/export?format=markdown')).toMatch(
    /\| Red \| 98\.3 \(1\) \| 90\.0 \(1\) \| 90\.0 \(1\) \|\n.*\n\| =Green\\_1 \| – \| 90\.0 \(1\) \| – \|\n\nProvisional\. Phase main, test set version 1, public part\./,
  );
  expect(await file('overview/export?format=csv')).toMatch(/\n'=Green_1,.*,main,1,public,true,/);
});

it('is paged and sorted, and explains a wrong request', async () => {
  expect(await layout('sort=no&offset=1&limit=1')).toEqual(['=Green_1|-|tied|-']);
  expect(await read('overview?offset=9')).toMatchObject({ total: 3, rows: [] });
  expect((await task.call(undefined, 'GET', 'overview?sort=eng')).body.detail).toMatch(/"amh"/);
  const cli = (...args: string[]) => site.cli(undefined, 'board', task.slug, '--overview', ...args);
  expect((await cli()).stdout).toMatch(
    /^Team +amh \(accuracy\) +no \(accuracy\) +constructor \(accuracy\)\nRed +98\.3 \(1\)[^]*Provisional/,
  );
  expect((await cli('--json', '--sort', 'no')).json).toEqual(await read('overview?sort=no'));
  expect((await cli('--format', 'latex')).stdout).toBe(await file('overview/export?format=latex'));
  expect((await cli('--track', 'no')).stderr).toMatch(/cannot be used with/);
});

it('gives each anonymous entry a row that is tied to no other', async () => {
  const named = await layout();
  await enter(green, 'secret-amh', 'amh', [9, 9], { anonymous: 'true' });
  await enter(green, 'secret-no', 'no', [9, 9], { anonymous: 'true' });
  expect(await layout()).toEqual([
    ...named,
    'Anonymous: secret-amh|secret-amh|-|-',
    'Anonymous: secret-no|-|secret-no|-',
  ]);
  const teams = (await read('overview')).rows.slice(-2).map(({ team }) => team.id);
  expect(teams).toEqual([entries['secret-amh'].id, entries['secret-no'].id]);
  await expectAsBoards('');

  await task.change(green, entries['secret-amh'], { anonymous: false });
  expect(await layout()).toContain('=Green_1|secret-amh|tied|-');
  await task.change(green, entries['secret-amh'], { anonymous: true });
});

it('shows sealed scores to organisers alone, and logs each look once', async () => {
  expect(await read('overview?basis=private')).toMatchObject({ sealed: true, total: 0, rows: [] });
  expect(await file('overview/export?basis=private&format=html')).toMatch(/are sealed until/);
  for (const path of ['overview?sealed=true', 'overview/export?sealed=true&format=csv'])
    expect((await task.call(red, 'GET', path)).status).toBe(403);

  const { unsealed, rows } = await read('overview?sealed=true', ADMIN);
  expect([unsealed, rows[0].tracks.amh]).toMatchObject([true, { name: 'honest' }]);
  const looks = (await task.log()).filter(({ action }) => action === 'sealed-scores-read');
  expect(looks).toMatchObject([{ details: { phase: 'main', at: 'overview' } }]);
  await expectAsBoards('sealed=true', ADMIN);
});

it('follows a reveal, and leaves out what comes late', async () => {
  await push({ closes: new Date().toISOString() });
  expect((await task.reveal()).body).toMatchObject({ status: 'revealed' });
  await push({ closes: '2999-01-01T00:00:00Z' });
  await enter(blue, 'late', 'amh', [0, 0]);
  const { rows, ...overview } = await read('overview');
  expect(overview).toMatchObject({ basis: 'private', provisional: false, unsealed: false });
  expect(rows[0].tracks.amh).toMatchObject({ name: 'overfit', rank: 2, score: { median: 60 } });
  expect((await layout()).join()).not.toMatch(/late/);
  await expectAsBoards('');
  await expectAsBoards('basis=public');
});

it('keeps to a version, and hides one that was never live', async () => {
  await push(
    { closes: '2999-01-01T00:00:00Z' },
    splitGold((row) => row === 199),
  );
  await task.rescored();
  expect((await task.call(red, 'GET', 'overview?version=2')).status).toBe(404);
  await task.switchTo(2);
  expect(await read('overview')).toMatchObject({ version: 2 });
  await expectAsBoards('');
  await expectAsBoards('version=1');
});

it('gives a second row to a team that an archive has twice on one board', async () => {
  expect(
    (await site.cli(ADMIN.token, 'benchmark', 'rules', task.slug, '--status', 'archived')).code,
  ).toBe(0);
  await task.change(green, entries['secret-no'], { anonymous: false });
  const rows = (await layout('basis=public')).filter((row) => row.startsWith('=Green'));
  expect(rows).toEqual(['=Green_1|-|tied|-', '=Green_1|-|secret-no|-']);
  await expectAsBoards('basis=public');
});

it('is in the static export', async () => {
  const out = temporaryFolder();
  expect((await site.cli(undefined, 'export', task.slug, out)).code).toBe(0);
  const saved = (name: string) => readFileSync(join(out, name), 'utf8');
  for (const basis of ['private', 'public']) {
    const served = (format: string) => file(`overview/export?basis=${basis}&format=${format}`);
    const formats = { csv: 'csv', json: 'json', md: 'markdown', tex: 'latex' };
    for (const [extension, format] of Object.entries(formats))
      expect(saved(`main+${basis}+overview.${extension}`)).toBe(await served(format));
    expect(saved('index.html')).toContain(`<h2>Overview, ${basis} part</h2>`);
    expect(saved('index.html')).toContain(await served('html'));
  }
});
