// How long the entries of a small benchmark wait for their board, while a wide one is ranked.
import { join } from 'node:path';
import { connectionTo, createDataSource, markStale, Submission } from '@holdout/backend';
import type { DataSource } from 'typeorm';
import type { Leaderboard } from '../../apps/api/src/boards/leaderboard/leaderboard.schemas.js';
import { addEntries, createBoard, withEmbedded } from '../generated-board.js';
import { withServer, type Server } from '../server.js';
import { quantile, secondsOf, type Comparison, type Figure } from './measure.js';
import { pushSmall, submitSmall } from './small-benchmark.js';

const TASKS = Array.from({ length: 500 }, (_, at) => `task-${at}`);
const ENTRIES = 100;
const WARM_UP = 20;
const ROUNDS = 5;

/** Milliseconds until an entry is on its board. */
type Wait = Record<'scored' | 'sent', number>;

export const compare: Comparison = async (folder) => {
  const data = join(folder, 'data');
  // A first start claims the blob store, which it would refuse to do for rows without their blobs.
  const admin = await withServer('embedded', ({ token }) => Promise.resolve(token), {
    HOLDOUT_DATA: data,
  });
  const ids = await withEmbedded(data, generate);
  const embedded = await withServer(
    'embedded',
    (server) => measure(server, folder, ids, 'embedded'),
    { HOLDOUT_DATA: data, HOLDOUT_ADMIN_TOKEN: admin },
  );
  const apart = await withServer('apart', async (server) => {
    const db = await createDataSource(connectionTo(server.databaseUrl)).initialize();
    const generated = await generate(db).finally(() => db.destroy());
    return measure(server, folder, generated, 'PostgreSQL');
  });
  return [...embedded, ...apart];
};

/** Returns the ids of the wide board's submissions. */
async function generate(db: DataSource): Promise<string[]> {
  const board = await createBoard(db, TASKS, 'wide');
  await addEntries(db, board, 0, ENTRIES);
  await db.query('VACUUM ANALYZE');
  await db.query('CHECKPOINT');
  await markStale(db.manager, { testSetId: board.testSet.id });
  return (await db.manager.find(Submission, { order: { name: 'ASC' } })).map(({ id }) => id);
}

/** As a visitor, whom the API holds for up to three seconds while the board is behind. */
async function untilBoardHas({ url }: Server, slug: string, entries: number): Promise<void> {
  // The page is past the end, since only the count is wanted.
  const page = `${url}/api/v1/benchmarks/${slug}/leaderboard?entries=all&offset=${entries}`;
  for (let looks = 0; looks < 100; looks++) {
    if (((await (await fetch(page)).json()) as Leaderboard).total === entries) return;
  }
  throw new Error(`The board of ${slug} never had its ${entries} entries.`);
}

async function purge({ url, token }: Server, id: string): Promise<void> {
  const reply = await fetch(`${url}/api/v1/submissions/${id}?confirm=${id}`, {
    method: 'DELETE',
    headers: { authorization: `Bearer ${token}` },
  });
  if (!reply.ok) throw new Error(`Not purged: ${await reply.text()}`);
}

/**
 * Each round purges a wide entry, which changes the leaders of about a third of the tasks. Small
 * entries follow each other until the wide board shows that, and then as many go to the idle server.
 */
async function measure(
  server: Server,
  folder: string,
  ids: string[],
  stack: string,
): Promise<Figure[]> {
  let sent = 0;
  async function enter(): Promise<Wait> {
    const scoring = await secondsOf(() => submitSmall(server, sent++));
    const ranking = await secondsOf(() => untilBoardHas(server, 'small', sent));
    return { scored: 1000 * ranking, sent: 1000 * (scoring + ranking) };
  }
  await untilBoardHas(server, 'wide', ENTRIES);
  pushSmall(server, folder);
  while (sent < WARM_UP) await enter();

  const rounds: Record<'busy' | 'idle', Wait[]>[] = [];
  for (const id of ids.slice(0, ROUNDS)) {
    const [busy, idle]: Wait[][] = [[], []];
    await purge(server, id);
    let isRanked = false;
    const ranked = untilBoardHas(server, 'wide', ENTRIES - rounds.length - 1);
    const keepEntering = async (): Promise<void> => {
      while (!isRanked) busy.push(await enter());
    };
    await Promise.all([ranked.finally(() => (isRanked = true)), keepEntering()]);
    while (idle.length < busy.length) idle.push(await enter());
    rounds.push({ busy, idle });
  }

  const longest = (when: 'busy' | 'idle', since: keyof Wait): number =>
    quantile(
      rounds.map((round) => Math.max(...round[when].map((wait) => wait[since]))),
      0.5,
    );
  return (['scored', 'sent'] as const).map((since) => ({
    work: `Longest wait from ${since} to its board, while 500 tasks of 100 entries are ranked (${stack})`,
    ours: longest('busy', since),
    beside: 'the idle server',
    theirs: longest('idle', since),
    unit: 'ms',
    goal: { atMost: 2 },
  }));
}
