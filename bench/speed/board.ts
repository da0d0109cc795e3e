import { readFileSync } from 'node:fs';
import { Benchmark, connectionTo, createDataSource, markStale } from '@holdout/backend';
import type { DataSource } from 'typeorm';
import type { Leaderboard } from '../../apps/api/src/boards/leaderboard/leaderboard.schemas.js';
import { addEntries, createBoard } from '../generated-board.js';
import { withServer, type Server } from '../server.js';
import { writeGlue } from './glue-files.js';
import { latencies, Reader, throughput } from './load.js';
import { inTurn, quantile, secondsOf, type Comparison, type Figure } from './measure.js';
import { call, madeUnique, submit } from './submit.js';
import { untilRanked } from './until-ranked.js';

const TASKS = ['CoLA', 'SST-2', 'MRPC', 'STS-B', 'QQP', 'MNLI', 'QNLI', 'RTE', 'WNLI'];
const SIZES = { large: 10_000, small: 100 };
/** No page reads them, and the usual 1,000 take long to write. */
const REPLICATES = 50;
/** As the web site asks for. */
const PAGE = 50;
const FIRST_PAGE = `/api/v1/benchmarks/large/leaderboard?limit=${PAGE}`;

export const compare: Comparison = (folder) =>
  withServer('apart', async (server) => {
    const db = await createDataSource(connectionTo(server.databaseUrl)).initialize();
    try {
      for (const [slug, size] of Object.entries(SIZES)) await generate(server, db, slug, size);
      // Or PostgreSQL would tidy up after those rows while it is measured.
      await db.query('VACUUM ANALYZE');
      await db.query('CHECKPOINT');
      return [
        ...(await firstPage(server)),
        await anyPage(server, db),
        await duringUploads(server, folder),
      ];
    } finally {
      await db.destroy();
    }
  });

async function generate(server: Server, db: DataSource, slug: string, size: number): Promise<void> {
  const board = await createBoard(db, TASKS, slug);
  await addEntries(db, board, 0, size, REPLICATES);
  await markStale(db.manager, { testSetId: board.testSet.id });
  await untilRanked(db, 120);
  const { total } = await call<Leaderboard>(server, `benchmarks/${slug}/leaderboard`);
  if (total !== size) throw new Error(`The board has ${total} of its ${size} entries.`);
}

async function firstPage({ url }: Server): Promise<Figure[]> {
  const [health, plain, gzipped] = await inTurn(
    3,
    () => throughput(url, 1, '/health'),
    () => throughput(url, 1, FIRST_PAGE),
    () => throughput(url, 1, FIRST_PAGE, 'Accept-Encoding: gzip, deflate, br\r\n'),
  );
  const figure = (work: string, ours: number): Figure => ({
    ...{ work, ours, beside: '`/health`', theirs: health },
    ...{ unit: 'requests/s', goal: { atLeast: 1 / 3 } },
  });
  return [
    figure(`First ${PAGE} of 10,000 entries`, plain),
    figure('The same, for a client that accepts gzip', gzipped),
  ];
}

/** A write comes before each read, so that the server has no page of either board ready. */
async function anyPage({ url }: Server, db: DataSource): Promise<Figure> {
  const [warmUp, rounds] = [30, 500];
  const reader = new Reader(url);
  const times: Record<string, number[]> = { large: [], small: [] };
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const [slug, size] of Object.entries(SIZES)) {
      await db.manager.update(Benchmark, { slug }, { title: `Round ${round}` });
      const [sort, offset] = [TASKS[round % TASKS.length], ((round * 37) % (size / PAGE)) * PAGE];
      const path = `/api/v1/benchmarks/${slug}/leaderboard?sort=${sort}&limit=${PAGE}&offset=${offset}`;
      times[slug].push(1000 * (await secondsOf(() => reader.get(path))));
    }
  }
  reader.close();
  return {
    work: 'Any page by any task at 10,000 entries, never cached, 99th percentile',
    beside: '100 entries',
    ours: quantile(times.large.slice(warmUp), 0.99),
    theirs: quantile(times.small.slice(warmUp), 0.99),
    unit: 'ms',
    goal: { atMost: 2 },
  };
}

/** The uploads follow each other without a pause, and are scored. They go to another benchmark. */
async function duringUploads(server: Server, folder: string): Promise<Figure> {
  const files = await writeGlue(folder);
  const zip = readFileSync(files.zip);
  server.holdout('benchmark', 'push', files.benchmark);
  const slowest = async (): Promise<number> =>
    quantile(await latencies(server.url, 2.5, FIRST_PAGE), 0.99);
  const slowestWhileUploading = async (): Promise<number> => {
    let isReading = true;
    const upload = async (): Promise<void> => {
      while (isReading) await submit(server, 'synthetic-glue', 'entry.zip', madeUnique(zip));
    };
    return (await Promise.all([slowest().finally(() => (isReading = false)), upload()]))[0];
  };
  const [theirs, ours] = await inTurn(3, slowest, slowestWhileUploading);
  const work = 'First page while full-size uploads arrive and are scored, 99th percentile';
  return { work, beside: 'the idle server', ours, theirs, unit: 'ms', goal: { atMost: 5 } };
}
