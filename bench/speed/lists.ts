import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectionTo, createDataSource, markStale } from '@holdout/backend';
import type { DataSource } from 'typeorm';
import type { Leaderboard } from '../../apps/api/src/boards/leaderboard/leaderboard.schemas.js';
import type { SubmissionView } from '../../apps/api/src/submissions/submissions.schemas.js';
import { copySubmission } from '../copy-submission.js';
import { cpuSecondsUsed, resetPeak, residentBytes, withServer, type Server } from '../server.js';
import { checkAgreement, type Comparison, type Figure } from './measure.js';
import { call, submit } from './submit.js';
import { untilRanked } from './until-ranked.js';

const CLASSES = 20_000;
const ENTRIES = 100;
const LABELS = Array.from({ length: CLASSES }, (_, at) => `class-${at}`);
const LIST = 'benchmarks/classes/submissions';
const READERS = 3;
/** What docs/operators/sizing.md promises. */
const API_MEGABYTES = 350;

const DEFINITION = {
  slug: 'classes',
  title: 'Many synthetic classes',
  feedback: 'full',
  tasks: [
    {
      name: 'task',
      type: 'classification',
      labels: LABELS,
      metrics: ['accuracy'],
      gold: 'gold.tsv',
    },
  ],
};

const column = (name: string, labels: string[]): string =>
  `index\t${name}\n${labels.map((label, at) => `${at}\t${label}\n`).join('')}`;

export const compare: Comparison = (folder) =>
  withServer('apart', async (server) => {
    const db = await createDataSource(connectionTo(server.databaseUrl)).initialize();
    try {
      await fill(server, db, folder);
      resetPeak(server.api);
      return [await board(server, db), ...(await lists(server))];
    } finally {
      await db.destroy();
    }
  });

/** One entry is scored, with one row in four wrong. The others are copies of it. */
async function fill(server: Server, db: DataSource, folder: string): Promise<void> {
  writeFileSync(join(folder, 'benchmark.yaml'), JSON.stringify(DEFINITION));
  writeFileSync(join(folder, 'gold.tsv'), column('label', LABELS));
  server.holdout('benchmark', 'push', folder);
  const predicted = LABELS.map((label, at) => (at % 4 === 0 ? LABELS[at + 1] : label));
  const id = await submit(server, 'classes', 'task.tsv', [column('prediction', predicted)]);
  await copySubmission(db, id, ENTRIES - 1);
  await markStale(db.manager, {});
  await untilRanked(db);
}

async function board(server: Server, db: DataSource): Promise<Figure> {
  const sessions = await db.query<{ pid: number }[]>(
    'SELECT pid FROM pg_stat_activity WHERE datname = current_database()',
  );
  const pids = [server.api, ...sessions.map(({ pid }) => pid)];
  const before = pids.map(cpuSecondsUsed);
  const response = await fetch(`${server.url}/api/v1/benchmarks/classes/leaderboard?entries=all`);
  const { entries } = (await response.json()) as Leaderboard;
  const used = pids.map((pid, at) => Math.max(0, cpuSecondsUsed(pid) - before[at]));
  checkAgreement(
    'Entries with an accuracy of 75',
    entries.filter(({ score }) => score.median === 75).length,
    ENTRIES,
  );
  return {
    work: "A visitor's board of 100 entries with 20,000 classes, uncached: processor time of API and database",
    ours: used.reduce((sum, seconds) => sum + seconds),
    ...{ beside: 'a limit', theirs: 0.3, unit: 's', goal: { atMost: 1 } },
  };
}

/** Checks that each entry has its score and that many rows of breakdown. */
async function megabytesOfList(server: Server, query: string, rows: number): Promise<number> {
  const list = await call<{ submissions: SubmissionView[] }>(server, LIST + query);
  const isRight = ({ result }: SubmissionView): boolean =>
    result?.score.median === 75 && (result.tasks.task.breakdown?.[0].rows.length ?? 0) === rows;
  checkAgreement(
    `Right entries of ${LIST}${query}`,
    list.submissions.filter(isRight).length,
    ENTRIES,
  );
  return Buffer.byteLength(JSON.stringify(list)) / 1e6;
}

/** Every other route that tells of many entries. */
async function otherRoutes(server: Server): Promise<string[]> {
  const path = `${LIST}?breakdowns=false&limit=50`;
  const { submissions } = await call<{ submissions: SubmissionView[] }>(server, path);
  return [
    ...['submissions?own=true', 'submissions?flagged=true&sealed=true', 'teams', 'versions'],
    ...['leaderboard?entries=all&sort=mean', 'leaderboard/export?entries=all&format=csv'],
    ...['leaderboard/history', 'leaderboard/costs?budget=parameters', 'leaderboard/slices'],
    ...['overview', 'overview/export?format=csv', 'news', 'feed.atom'],
    ...['records/results.csv', 'records/predictions.zip'],
    `table?${submissions.map(({ id }) => `entry=${id}`).join('&')}`,
  ];
}

async function readToEnd({ url, token }: Server, route: string): Promise<void> {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(`${url}/api/v1/benchmarks/classes/${route}`, { headers });
  if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
  await response.body?.pipeTo(new WritableStream());
}

async function lists(server: Server): Promise<Figure[]> {
  const whole = await megabytesOfList(server, '', CLASSES);
  const light = await megabytesOfList(server, '?breakdowns=false', 0);
  for (const route of await otherRoutes(server)) await readToEnd(server, route);
  await Promise.all(Array.from({ length: READERS }, () => readToEnd(server, 'submissions')));
  return [
    {
      work: 'Their list without breakdowns',
      ...{ ours: light, beside: 'with them', theirs: whole, unit: 'MB', goal: { atMost: 0.01 } },
    },
    {
      work: `The API's peak memory over every route that lists them, and ${READERS} whole lists at once`,
      ours: residentBytes(server.api, 'peak') / 1e6,
      ...{ beside: 'its promised size', theirs: API_MEGABYTES, unit: 'MB', goal: { atMost: 1 } },
    },
  ];
}
