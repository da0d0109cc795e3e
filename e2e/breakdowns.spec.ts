import { execFileSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { createDataSource } from '@holdout/backend';
import { MIGRATIONS } from '@holdout/migrations';
import { repositoryRoot } from '@holdout/testing';
import { column } from './support/files.js';
import { itWithServers } from './support/needs-servers.js';
import { holdout, temporaryFolder } from './support/processes.js';
import { startPostgres } from './support/services.js';
import { ADMIN_TOKEN, Site } from './support/site.js';

// Long names that do not compress, so that a few entries make a list of several batches and megabytes.
const CLASSES = Array.from({ length: 5000 }, (_, at) =>
  createHash('sha512').update(String(at)).digest('hex'),
);
const FEW = CLASSES.slice(0, 4);

async function contest(site: Site, slug: string, feedback: string, labels: string[], entries = 1) {
  const task = { name: 'A', type: 'classification', labels, metrics: 'accuracy', gold: 'A.tsv' };
  const definition = { slug, title: 'Classes', feedback, tasks: [task] };
  const pushed = await site.push(definition, { 'A.tsv': column('label', labels) });
  expect(pushed.problems).toEqual([]);
  const token = await site.user(slug);
  const sent = [];
  for (let wrong = 1; wrong <= entries; wrong++) {
    // The first rows are all given the last class.
    const predicted = labels.map((label, at) => (at < wrong ? labels.at(-1)! : label));
    sent.push(await site.submit(token, slug, { 'A.tsv': column('prediction', predicted) }));
  }
  return { token, newestFirst: sent.reverse() };
}

const withoutBreakdowns = (value: unknown) =>
  JSON.parse(JSON.stringify(value, (key, part) => (key === 'breakdown' ? undefined : part)));

describe('a list of submissions', () => {
  let site: Site;
  let token: string;
  let newestFirst: any[];
  beforeAll(async () => {
    site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off' });
    ({ token, newestFirst } = await contest(site, 'many', 'full', CLASSES, 7));
  }, 300_000);

  it('has each breakdown by default, and is sent in pieces when it is long', async () => {
    const { text, body, headers } = await site.call('benchmarks/many/submissions', { token });
    expect(headers.get('transfer-encoding')).toBe('chunked');
    expect(text === JSON.stringify({ total: 7, submissions: newestFirst })).toBe(true);
    // The last class was predicted 8 times, and is right once.
    expect(body.submissions[0].result.tasks.A.breakdown[0].rows.at(-1)).toEqual({
      name: CLASSES.at(-1),
      values: [100 / 8, 100, expect.closeTo(200 / 9, 9), 1],
    });
  });

  it('leaves out the breakdowns when asked, and nothing else', async () => {
    const path = 'benchmarks/many/submissions?breakdowns=false';
    const { body, headers } = await site.call(path, { token });
    expect(body).toEqual({ total: 7, submissions: withoutBreakdowns(newestFirst) });
    const unchanged = { 'if-none-match': headers.get('etag')! };
    expect((await site.call(path, { token, headers: unchanged })).status).toBe(304);

    const page = await site.call(`${path}&offset=5&limit=1`, { token });
    expect(page.body).toEqual({ total: 7, submissions: [body.submissions[5]] });
    const past = await site.call(`${path}&offset=7`, { token });
    expect(past.body).toEqual({ total: 7, submissions: [] });
  });

  it('keeps them in the JSON of the command, unless it is told not to', async () => {
    const list = (...flags: string[]) =>
      site.cli(token, 'entry', 'list', 'many', '--limit', '1', ...flags);
    const submissions = newestFirst.slice(0, 1);
    expect((await list('--json')).json.submissions).toEqual(submissions);
    expect((await list('--json', '--no-breakdowns')).json.submissions).toEqual(
      withoutBreakdowns(submissions),
    );
    expect((await list()).stdout).toContain('99.86');
  });

  it.each(['rounded', 'blind'])('has them under %s only in a logged look', async (feedback) => {
    const team = await contest(site, feedback, feedback, FEW);
    const path = `benchmarks/${feedback}/submissions?breakdowns=true`;
    for (const reader of [team.token, ADMIN_TOKEN]) {
      const { body, text } = await site.call(path, { token: reader });
      expect([body.submissions[0].status, text.includes('breakdown')]).toEqual(['scored', false]);
    }
    const look = await site.call(`${path}&sealed=true`, { token: ADMIN_TOKEN });
    expect(look.body.submissions[0].result.tasks.A.breakdown[0].rows).toHaveLength(FEW.length);
  });
});

itWithServers('reads no breakdown for a reply that has none', async () => {
  const DATABASE_URL = await startPostgres();
  const site = await Site.create({ DATABASE_URL, HOLDOUT_SECRET: 'secret-of-the-site-in-tests' });
  const { token, newestFirst } = await contest(site, 'few', 'full', FEW, 3);
  const [a, b, best] = newestFirst.map(({ id }) => id);
  // Any query that names the column fails from here on.
  const db = await createDataSource({ connectionString: DATABASE_URL }).initialize();
  await db.query('ALTER TABLE scores RENAME breakdowns TO out_of_reach');
  expect(await db.query(`SELECT FROM scores WHERE result::text LIKE '%breakdown%'`)).toEqual([]);
  await db.destroy();

  const statusOf = async (path: string) => (await site.call(path, { token: ADMIN_TOKEN })).status;
  expect(await statusOf(`submissions/${a}`)).toBe(500);
  const ofBenchmark = [
    ...['leaderboard', 'leaderboard?sort=mean', 'leaderboard/export?format=csv'],
    ...[
      'leaderboard/history',
      'overview',
      'records/results.csv',
      'feed.atom',
      'news',
      'quota',
      'versions',
    ],
    ...['submissions?breakdowns=false', 'submissions?breakdowns=false&flagged=true'],
  ];
  for (const path of [
    ...ofBenchmark.map((route) => `benchmarks/few/${route}`),
    ...[`compare?a=${a}&b=${b}`, `submissions/${a}/badge.svg`],
  ]) {
    expect([path, await statusOf(path)]).toEqual([path, 200]);
  }
  expect((await site.call(`/entries/${a}`)).text).toContain('Median score 25.00');
  expect((await site.cli(token, 'entry', 'list', 'few')).stdout).toContain(best);
});

itWithServers('moves stored breakdowns out of their results, whatever text they hold', async () => {
  const connection = { connectionString: await startPostgres() };
  const earlier = MIGRATIONS.slice(
    0,
    MIGRATIONS.findIndex(({ name }) => name === 'Breakdowns'),
  );
  const old = await createDataSource(connection).setOptions({ migrations: earlier }).initialize();
  await old.runMigrations();
  await old.query('ALTER TABLE scores DROP CONSTRAINT scores_evaluation_id_fkey');
  const tables = (at: number) =>
    `[{"rows":[{"name":"nul \\u0000, half \\ud800, \\"{é}\\\\","values":[${at},0.30000000000000004,null]}]}]`;
  const result = (more: string) =>
    `{"score":{"median":1e-7},"tasks":{"z":{"score":1${more}},"b":{"score":2},"__proto__":{"score":3${more}}}}`;
  const ids = Array.from({ length: 23 }, () => randomUUID()).sort();
  const rows = ids.flatMap((id, at) =>
    ['open', 'sealed'].map((part) => ({ id, part, own: at % 5 > 0 && tables(at) })),
  );
  // With an odd number before it, an evaluation has its two parts in different batches.
  rows.shift();
  for (const { id, part, own } of rows) {
    await old.query(
      `INSERT INTO scores (evaluation_id, part, median, result, findings, spreads)
       VALUES ($1, $2, 1, $3, '[]', '[]')`,
      [id, part, result(own ? `,"breakdown":${own}` : '')],
    );
  }
  await old.destroy();

  const db = await createDataSource(connection).initialize();
  await db.runMigrations();
  const stored = await db.query(
    'SELECT result::text, breakdowns::text FROM scores ORDER BY evaluation_id, part',
  );
  await db.destroy();
  expect(stored).toEqual(
    rows.map(({ own }) => ({
      result: result(''),
      breakdowns: own ? `{"z":${own},"__proto__":${own}}` : '{}',
    })),
  );
});

itWithServers("keeps every breakdown of 0.1.0's backup", async () => {
  const fixture = join(repositoryRoot, 'e2e/fixtures/upgrades/0.1.0');
  const backup = join(fixture, 'backup.tar');
  const table = gunzipSync(execFileSync('tar', ['xOf', backup, 'tables/scores/11.jsonl.gz']));
  const rows: string[][] = JSON.parse(`[${String(table).trim().replaceAll('\n', ',')}]`);
  const DATABASE_URL = await startPostgres();
  const { secret } = JSON.parse(readFileSync(join(fixture, 'site.json'), 'utf8'));
  const env = { DATABASE_URL, HOLDOUT_DATA: temporaryFolder(), HOLDOUT_SECRET: secret };
  expect((await holdout(['restore', backup, '--json'], env)).json.status).toBe('restored');

  const db = await createDataSource({ connectionString: DATABASE_URL }).initialize();
  const stored = await db.query('SELECT * FROM scores');
  await db.destroy();
  expect(stored).toHaveLength(rows.length);
  expect(String(table)).toContain('breakdown');
  for (const [id, part, , text] of rows) {
    const result = JSON.parse(text);
    const breakdowns = Object.entries<any>(result.tasks).map(([name, task]) => [
      name,
      task.breakdown,
    ]);
    const now = stored.find((row: any) => row.evaluation_id === id && row.part === part);
    expect(now.result).toEqual(withoutBreakdowns(result));
    expect(now.breakdowns).toEqual(Object.fromEntries(breakdowns));
  }
});
