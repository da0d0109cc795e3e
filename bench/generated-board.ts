import { randomUUID } from 'node:crypto';
import {
  Benchmark,
  Board,
  createDataSource,
  Evaluation,
  littleEndianFloats,
  Phase,
  Scores,
  sliceId,
  Submission,
  SUITE,
  Team,
  TestSetVersion,
  Track,
  User,
  type Slice,
} from '@holdout/backend';
import { precisionOf, type Result, type TaskSummary } from '@holdout/benchmark';
import { openEmbeddedDatabase } from '@holdout/embedded';
import type { DataSource } from 'typeorm';

const BATCH = 250;
const SIGNATURE = 'accuracy|version:1';

/** Each entry of $1 has $3 bytes of $2, which serve for all its tasks. */
const INSERT_REPLICATES = `
  INSERT INTO replicates (evaluation_id, part, task, deviations)
  SELECT id, 'open', task, substr($2::bytea, (position::int - 1) * $3::int + 1, $3::int)
  FROM unnest($1::uuid[]) WITH ORDINALITY AS entry (id, position), unnest($4::text[]) AS task`;

/** Opens the embedded database of a data folder, migrated, for as long as `use` takes. */
export async function withEmbedded<Used>(
  folder: string,
  use: (db: DataSource) => Promise<Used>,
): Promise<Used> {
  const embedded = await openEmbeddedDatabase(folder, console.error);
  const db = await createDataSource(embedded.connection).initialize();
  try {
    await db.runMigrations();
    return await use(db);
  } finally {
    await db.destroy();
    await embedded.close();
  }
}

/** A benchmark without labels, written straight to the database. Only its board works. */
export async function createBoard(
  db: DataSource,
  names: string[],
  slug = 'generated',
): Promise<Board> {
  const { manager } = db;
  const { id: benchmarkId } = await manager.save(Benchmark, { slug, title: 'Generated' });
  const rules = {
    feedback: 'full' as const,
    quota: {},
    ceiling: 99,
    liveVersion: 1,
    position: 0,
    final: 'best' as const,
    revealEntries: 'final' as const,
  };
  const phase = await manager.save(Phase, { benchmarkId, name: 'main', ...rules });
  const track = await manager.save(Track, { benchmarkId, name: 'main' });
  const metric = { name: 'accuracy', id: 'accuracy', averaged: true, signature: SIGNATURE };
  const tasks = names.map((name): TaskSummary => ({
    ...{ name, type: 'classification', size: 1000, weight: 1, optional: false },
    ...{ aliases: [], files: [], metrics: [{ ...metric, direction: 'higher' }] },
  }));
  const version = {
    version: 1,
    blob: '',
    sampleBlob: '',
    hasBeenLive: true,
    tracks: [{ name: 'main', tasks: names }],
    seeds: 5,
    tasks,
    manifest: { seeds: 5, tasks: [] },
  };
  const testSet = await manager.save(TestSetVersion, { phase, phaseId: phase.id, ...version });
  return manager.save(manager.create(Board, { testSet, track, kind: 'open' }));
}

/** Entries `from` up to `to`, each of its own team, with made-up scores and replicates. */
export async function addEntries(
  db: DataSource,
  board: Board,
  from: number,
  to: number,
  replicates = 1000,
): Promise<void> {
  const { manager } = db;
  const { testSet, track } = board;
  const names = testSet.tracks[0].tasks;
  const part = 'open' as const;
  const user = await manager.save(User, {
    email: `${randomUUID()}@synthetic.invalid`,
    name: 'Synthetic',
    status: 'active',
    emailConfirmed: true,
  });
  const noise = (n: number): number => Math.sin(n * 12.9898);
  for (let start = from; start < to; start += BATCH) {
    const entries = Array.from({ length: Math.min(BATCH, to - start) }, (_, at) => {
      const n = start + at;
      const summary = (column: number): Result['score'] => {
        const median = 75 + 15 * noise(n * 31 + column);
        const interval: [number, number] = [median - 1, median + 1];
        const seeds = [-2, -1, 0, 1, 2].map((step) => median + step / 7);
        return {
          median,
          mean: median,
          sd: 0.2,
          seeds,
          interval,
          meanInterval: interval,
          seedVarianceIncluded: true,
        };
      };
      return { n, id: randomUUID(), name: `synthetic-${n}`, summary };
    });
    const { benchmarkId } = track;
    await manager.insert(
      Team,
      entries.map(({ id, name }) => ({ id, name, benchmarkId })),
    );
    const owners = {
      phaseId: testSet.phaseId,
      trackId: track.id,
      userId: user.id,
      memberIds: [user.id],
    };
    const rest = { declared: {}, isPublic: true, dryRun: false, files: [], receivedAt: new Date() };
    await manager.insert(
      Submission,
      entries.map(({ id, name }) => ({ id, name, teamId: id, ...owners, ...rest })),
    );
    const scored = { status: 'scored' as const, testSetId: testSet.id };
    await manager.insert(
      Evaluation,
      entries.map(({ id }) => ({ id, submissionId: id, ...scored })),
    );
    await manager.insert(
      Scores,
      entries.map(({ id, summary }) => {
        const tasks = names.map((name, at) => {
          const score = summary(at + 1);
          return [
            name,
            { score, metrics: { accuracy: { ...score, signature: SIGNATURE } } },
          ] as const;
        });
        const result: Result = {
          basis: 'all',
          precision: precisionOf(testSet.tasks),
          score: summary(0),
          tasks: Object.fromEntries(tasks),
        };
        const spreads = [null, ...names].map((task, at) => {
          const { median, mean } = summary(at);
          return {
            task,
            median,
            mean,
            seedVariance: { median: 0.02, mean: 0.01 },
            blocks: 1000,
            runs: 5,
          };
        });
        return {
          evaluationId: id,
          part,
          median: result.score.median,
          result,
          findings: [],
          spreads,
        };
      }),
    );
    const deviations = entries.map(({ n }) =>
      littleEndianFloats.to(
        Float32Array.from({ length: replicates }, (_, b) => noise(n * 1000 + b)),
      ),
    );
    await manager.query(INSERT_REPLICATES, [
      entries.map(({ id }) => id),
      Buffer.concat(deviations),
      deviations[0].length,
      [SUITE, ...names],
    ]);
  }
  if (to - from > 1) await db.query('ANALYZE');
}

/** Gives each entry that many slices of the board's first task, all with that task's own scores. */
export async function addSlices(db: DataSource, board: Board, count: number): Promise<Slice[]> {
  const [task] = board.testSet.tracks[0].tasks;
  const slices = Array.from({ length: count }, (_, at) => ({
    task,
    column: 'subject',
    value: `subject ${at}`,
    examples: 100,
  }));
  const OF_BOARD = 'evaluation_id IN (SELECT id FROM evaluations WHERE test_set_id = $1)';
  for (const [position, slice] of slices.entries()) {
    const parameters = [board.testSet.id, sliceId(slice), task];
    await db.query(
      `INSERT INTO slice_scores (evaluation_id, part, slice_id, position, slice, score, spread)
       SELECT evaluation_id, part, $2, $4, $5, result -> 'tasks' -> $3::text -> 'score', spreads -> 1
       FROM scores WHERE ${OF_BOARD}`,
      [...parameters, position, JSON.stringify(slice)],
    );
    await db.query(
      `INSERT INTO replicates (evaluation_id, part, task, deviations)
       SELECT evaluation_id, part, $2, deviations FROM replicates WHERE task = $3 AND ${OF_BOARD}`,
      parameters,
    );
  }
  await db.query('ANALYZE');
  return slices;
}
