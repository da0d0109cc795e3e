// A synthetic benchmark with sealed scores and two versions, and each write that can move its boards.
import {
  Board,
  Evaluation,
  markStale,
  Phase,
  storeScores,
  Submission,
  TestSetVersion,
} from '@holdout/backend';
import { randomUUID } from 'node:crypto';
import { type DataSource } from 'typeorm';
import { addEntries, createBoard } from '../../bench/generated-board.js';

/** Parents first. */
const BACKED_UP = ['boards', 'standings', 'submissions', 'evaluations', 'scores', 'replicates'];

/** The first entries are more than the 32 leaders, so that some changes leave those as they are. */
export async function changingBoards(db: DataSource, seed: number) {
  const { manager } = db;
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  const open = await createBoard(db, ['needed', 'optional'], randomUUID());
  const { testSet, track } = open;
  const { phaseId } = testSet;
  await manager.update(Phase, phaseId, { feedback: 'sealed' });
  const next = await manager.save(TestSetVersion, { ...testSet, id: undefined, version: 2 });
  const boards = [
    open,
    await manager.save(Board, { testSet, track, kind: 'revealed' as const }),
    await manager.save(Board, { testSet: next, track, kind: 'open' as const }),
  ];
  await addEntries(db, open, 0, 8, 1);
  const models = await manager.find(Submission, { where: { phaseId }, order: { name: 'ASC' } });
  await manager.delete(Submission, { phaseId });

  let sent = 0;
  const entries = () => manager.find(Submission, { where: { phaseId }, order: { name: 'ASC' } });
  const anEntry = (all: Submission[]) => all[below(all.length)].id;
  const edit = (fields: () => Partial<Submission>) => async () =>
    manager.update(Submission, anEntry(await entries()), fields());

  /** Few values, so that there are ties, and more of them once they are rounded. */
  const points = () => below(60) / 4 + below(2) / 100;

  /** Every scoring gives others, as a program's may. */
  function madeUpScores(): any {
    const [blocks, runs] = [below(15) ? 100 : 1, below(8) ? 5 : 1];
    const resampled = [null, 'needed', ...(below(5) ? ['optional'] : [])].map((task) => ({
      ...{ task, blocks, runs, median: points(), mean: points() },
      seedVariance: { median: below(9) / 50, mean: below(9) / 50 },
      replicates: Float32Array.from({ length: 8 }, () => below(1000) / 700),
    }));
    return {
      result: { score: { median: 0, interval: [0, 1] }, tasks: {} },
      findings: [],
      resampled,
    };
  }

  const steps = {
    async send() {
      const id = randomUUID();
      await manager.insert(Submission, {
        ...models[below(models.length)],
        ...{ id, name: String(1000 + sent), receivedAt: new Date(1000 * sent++) },
        ...{ isBaseline: below(9) === 0, ranksApart: below(5) === 0 },
        declared: below(2) ? { parameters: below(6) } : {},
      });
      await manager.insert(Evaluation, { submissionId: id, testSetId: testSet.id });
    },
    async score() {
      const waiting = await manager.find(Evaluation, {
        where: { status: 'queued', submission: { phaseId } },
        relations: { submission: true, testSet: true },
        order: { submission: { name: 'ASC' }, testSet: { version: 'ASC' } },
      });
      for (const { id: evaluationId } of waiting) {
        for (const part of ['open', 'sealed'] as const)
          await storeScores(manager, { evaluationId, part }, madeUpScores());
        await manager.update(Evaluation, evaluationId, { status: 'scored' });
      }
    },
    async add() {
      await steps.send();
      await steps.score();
    },
    async rescore() {
      await db.query(
        `INSERT INTO evaluations (submission_id, test_set_id)
         SELECT id, $2 FROM submissions WHERE phase_id = $1 ORDER BY name LIMIT $3
         ON CONFLICT DO NOTHING`,
        [phaseId, next.id, below(sent)],
      );
      await steps.score();
    },
    hide: edit(() => ({ isPublic: false })),
    show: () => manager.update(Submission, { phaseId, isPublic: false }, { isPublic: true }),
    withdraw: edit(() => ({ withdrawnAt: new Date() })),
    disqualify: edit(() => ({ disqualifiedFor: 'A copy' })),
    declare: edit(() => ({ declared: { parameters: below(3), flops: below(3) } })),
    changeTeam: edit(() => ({ teamId: models[below(models.length)].teamId })),
    async reveal() {
      for (const { id } of await entries())
        await manager.update(Submission, id, { revealedIn: 1, revealedAsFinal: below(3) === 0 });
    },
    settle: () => manager.update(Phase, phaseId, { settledAt: new Date(1000 * (sent - 3)) }),
    /** A pushed definition can change how scores are rounded, and so their order, in place. */
    async redefine() {
      const { feedback } = await manager.findOneByOrFail(Phase, { id: phaseId });
      await manager.update(Phase, phaseId, { feedback: feedback === 'full' ? 'sealed' : 'full' });
    },
    purge: async () => manager.delete(Submission, anEntry(await entries())),
    async backUp() {
      for (const table of BACKED_UP) {
        await db.query(`DROP TABLE IF EXISTS saved_${table}`);
        await db.query(`CREATE TABLE saved_${table} AS TABLE ${table}`);
      }
    },
    /** Under workers that go on running. The revisions go back too. */
    async restore() {
      for (const table of BACKED_UP) await db.query(`DELETE FROM ${table}`);
      for (const table of BACKED_UP) await db.query(`INSERT INTO ${table} TABLE saved_${table}`);
    },
  };

  async function take(step: string) {
    await steps[step]();
    if (!['send', 'backUp', 'restore'].includes(step)) await markStale(manager, { phaseId });
  }
  while (sent < 44) await take('send');
  for (const step of ['score', 'backUp']) await take(step);
  return { boards, take };
}

export const STEPS = (
  'send score add add add rescore hide show withdraw disqualify declare changeTeam reveal settle ' +
  'redefine purge backUp restore'
).split(' ');
