// Rankers in this process, on the embedded database and on PostgreSQL.
import {
  Board,
  connectionTo,
  createDataSource,
  Leader,
  markStale,
  Submission,
} from '@holdout/backend';
import { openEmbeddedDatabase } from '@holdout/embedded';
import fc from 'fast-check';
import type { DataSource } from 'typeorm';
import { keptBoards } from '../../apps/worker/src/ranking/kept-boards.js';
import { Ranker } from '../../apps/worker/src/ranking/ranker.js';
import { addEntries, createBoard } from '../../bench/generated-board.js';
import { changingBoards, STEPS } from '../support/changing-boards.js';
import { hasServers } from '../support/needs-servers.js';
import { plainStandings, storedStandings } from '../support/plain-standings.js';
import { eventually, temporaryFolder } from '../support/processes.js';
import { copyEmptyDatabase, startPostgres } from '../support/services.js';

const STACKS = ['the embedded database', ...(hasServers || process.env.CI ? ['PostgreSQL'] : [])];

describe.each(STACKS)('on %s', (stack) => {
  const isEmbedded = stack !== 'PostgreSQL';
  let db: DataSource;
  let embedded;
  const errors: unknown[] = [];
  /** Awaited after each query of a ranker's that is outside a transaction. */
  let afterQuery: (sql: string, rows: unknown[]) => unknown;

  beforeAll(async () => {
    if (isEmbedded) {
      const folder = temporaryFolder();
      copyEmptyDatabase(folder);
      embedded = await openEmbeddedDatabase(folder, (error) => errors.push(error));
    }
    const connection = embedded?.connection ?? connectionTo(await startPostgres());
    db = await createDataSource(connection).initialize();
    await db.runMigrations();
  });
  afterAll(async () => {
    await db.destroy();
    await embedded?.close();
  });
  const empty = () => db.query('DELETE FROM submissions; DELETE FROM benchmarks');
  beforeEach(async () => {
    afterQuery = () => {};
    await empty();
  });
  afterEach(() => expect(errors.splice(0)).toEqual([]));

  function newRanker(kept = keptBoards()) {
    const watched = Object.create(db);
    watched.manager = Object.create(db.manager);
    watched.manager.query = async (sql, parameters) => {
      const rows = await db.query(sql, parameters);
      await afterQuery(sql, rows);
      return rows;
    };
    const log: any = { error: ({ err }) => errors.push(err) };
    return new Ranker(watched, log, { isEmbedded, kept });
  }
  const rank = (ranker: Ranker) => ranker.rankStaleBoards().then(() => ranker.finished());
  const isRanked = async ({ id }: Board) => {
    const { revision, rankedRevision } = await db.manager.findOneByOrFail(Board, { id });
    return revision === rankedRevision;
  };
  async function expectPlain(board: Board) {
    expect(await isRanked(board)).toBe(true);
    expect(await storedStandings(db, board.id)).toEqual(await plainStandings(db, board.id));
  }
  async function add(board: Board, from: number, to: number) {
    await addEntries(db, board, from, to, 8);
    await markStale(db.manager, { testSetId: board.testSet.id });
  }
  async function staleBoard(slug: string, tasks: number, entries: number) {
    const names = Array.from({ length: tasks }, (_, at) => `task ${at}`);
    const board = await createBoard(db, names, slug);
    await add(board, 0, entries);
    return board;
  }
  /** Holds the next query that reads this table, until the function that it gives is called. */
  const holdAt = (table: string) =>
    new Promise<() => void>((held) => {
      afterQuery = (sql) => {
        if (!sql.includes(table)) return;
        afterQuery = () => {};
        return new Promise<void>((letGo) => held(letGo));
      };
    });

  it('gives the standings of a plain ranking after any changes, whichever workers rank', async () => {
    // After each step, none, one or several of three workers rank.
    const turn = fc.tuple(fc.constantFrom(...STEPS, 'restart'), fc.subarray([0, 1, 2]));
    const history = fc.array(turn, { minLength: 10, maxLength: 10 });
    const alone = (steps: string) => steps.split(' ').map((step): any => [step, [0]]);
    const examples: any[] = [
      [1, alone('add hide show withdraw rescore reveal declare changeTeam purge settle restore')],
      [3, alone('add redefine add restart add redefine')],
      // An evaluation is scored otherwise after a restore, and its board reaches the same revision.
      [2, [...alone('score send backUp score'), ['restore', []], ['score', []], ...alone('add')]],
    ];
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: 1e6 }),
      history,
      async (seed, turns) => {
        await empty();
        const { boards, take } = await changingBoards(db, seed);
        const rankers = [newRanker(), newRanker(), newRanker()];
        for (const [step, workers] of turns) {
          if (step === 'restart') rankers[workers[0] ?? 0] = newRanker();
          await take(step === 'restart' ? 'add' : step);
          if (workers.length === 0) continue;
          const chosen = workers.map((at) => rankers[at]);
          // The embedded database has one worker at a time.
          await Promise.all((isEmbedded ? chosen.slice(-1) : chosen).map(rank));
          for (const board of boards) await expectPlain(board);
        }
      },
    );
    await fc.assert(property, { seed: 23, numRuns: 6, examples, endOnFailure: true });
  });

  it('ranks a small board while a wide one of another benchmark is half ranked', async () => {
    const ranker = newRanker();
    const wide = await staleBoard('wide', 90, 5);
    const held = holdAt('replicates');
    await ranker.rankStaleBoards();
    const letGo = await held;
    const small = await staleBoard('small', 1, 3);
    await ranker.rankStaleBoards();
    await eventually(() => isRanked(small)).finally(async () => {
      expect(await isRanked(wide).finally(letGo)).toBe(false);
    });
    await ranker.finished();
    for (const board of [small, wide]) await expectPlain(board);

    await add(wide, 5, 6);
    await rank(ranker);
    await expectPlain(wide);
    await db.manager.delete(Submission, { trackId: wide.track.id });
    await markStale(db.manager, { testSetId: wide.testSet.id });
    await rank(ranker);
    expect(await storedStandings(db, wide.id)).toEqual({});
  });

  it('reads a large board in small pieces, and after one more entry only that one', async () => {
    const ranker = newRanker();
    const board = await staleBoard('long', 1, 400);
    const read = { spreads: [] as number[], deviations: [] as number[] };
    afterQuery = (_, rows: any[]) =>
      Object.keys(read).forEach((column) => rows[0]?.[column] && read[column].push(rows.length));
    await rank(ranker);
    expect([Math.max(...read.spreads), Math.max(...read.deviations.splice(0))]).toEqual([250, 100]);

    // The generated entry of this number leads in no ordering. The five are for the resolution.
    await add(board, 401, 402);
    await rank(ranker);
    expect(read).toEqual({ spreads: [250, 150, 1], deviations: [3, 5] });
    await expectPlain(board);
  });

  it('makes no query for each task, also after a restart', async () => {
    const board = await staleBoard('wide', 60, 2);
    const ranker = newRanker();
    await rank(ranker);
    for (const [at, worker] of [ranker, newRanker()].entries()) {
      await add(board, 2 + at, 3 + at);
      const { logger } = db;
      let queries = 0;
      db.logger = Object.create(logger, { logQuery: { value: () => queries++ } });
      await rank(worker).finally(() => (db.logger = logger));
      expect(queries).toBeGreaterThan(5);
      expect(queries).toBeLessThan(40);
      await expectPlain(board);
    }
  });

  it('shows one moment, though an entry is written to while the entries are read', async () => {
    const ranker = newRanker();
    const board = await staleBoard('moving', 1, 3);
    const held = holdAt('string_agg');
    await ranker.rankStaleBoards();
    const letGo = await held;
    await db.manager.updateAll(Submission, { isPublic: false });
    letGo();
    await ranker.finished();
    await expectPlain(board);
    expect(await db.manager.count(Leader)).toBe(0);
  });

  it('keeps no more boards than fit, and ranks the others all the same', async () => {
    const kept = keptBoards(50_000);
    const ranker = newRanker(kept);
    const boards: Board[] = [];
    for (const entries of [10, 11, 40]) boards.push(await staleBoard(`of-${entries}`, 1, entries));
    await rank(ranker);
    expect([kept.size, kept.has(boards[2].id)]).toEqual([1, false]);
    for (const board of boards) await add(board, 50, 51);
    await rank(ranker);
    for (const board of boards) await expectPlain(board);
  });
});
