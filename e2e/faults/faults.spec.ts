import { loadavg } from 'node:os';
import { basename } from 'node:path';
import { itWithServers as it } from '../support/needs-servers.js';
import { eventually } from '../support/processes.js';
import { SHORT_TIMINGS } from '../support/site.js';
import { Cluster, NAMES, soon } from './cluster.js';
import { Disk } from './disk.js';
import { Faults } from './faults.js';
import { SLUG, Stream, type Sent } from './stream.js';

/** The stream goes on until the faults are over, a quota is spent, and this many are acknowledged. */
const SUBMISSIONS = Number(process.env.HOLDOUT_TEST_SUBMISSIONS ?? 120);
/** `npm run faults` reports the times of recovery, so it keeps the default lease. */
const TIMINGS = process.env.HOLDOUT_TEST_SUBMISSIONS ? {} : SHORT_TIMINGS;
const PAUSE_MS = Math.min(500, 160_000 / SUBMISSIONS);

describe('after every kind of fault under a stream of submissions', () => {
  let cluster: Cluster;
  let disk: Disk;
  let stream: Stream;
  let faults: Faults;
  /** The final status and result of each submission that the API acknowledged. */
  const outcomes: (Sent & { id: string; status?: string; got?: number | string })[] = [];
  const withStatus = (wanted?: string) => outcomes.filter(({ status }) => status === wanted);

  async function inflict() {
    await eventually(() => stream.acknowledged.length >= 6);
    await Promise.all([faults.killOneWorkerAndFreezeTheOther(), faults.killApiInUpload()]);
    await faults.freezeWorkerWhileScoring(async () => {
      await faults.deliverTwice();
      await faults.fillDisk();
      await faults.hideBlobs();
    });
    await faults.terminateWorker();
    const afterTimeLimit = await faults.exceedTime();
    await Promise.all([faults.emptyRedis(), afterTimeLimit()]);
    const afterShutdown = await faults.restartPostgres('shut down');
    const afterKill = await faults.restartPostgres('killed');
    await Promise.all([afterShutdown(), afterKill()]);
    await faults.exceedMemory();
  }

  beforeAll(async () => {
    cluster = await Cluster.create({
      ...TIMINGS,
      HOLDOUT_RATE_LIMIT: 'off',
      HOLDOUT_LOG_LEVEL: 'debug',
      HOLDOUT_MAX_EVALUATION_SECONDS: '20',
      HOLDOUT_MAX_EVALUATION_MIB: '256',
      HOLDOUT_COLLECT_AFTER_SECONDS: '20',
    });
    disk = new Disk(cluster.env.HOLDOUT_DATA!);
    await cluster.start(...NAMES);
    stream = await Stream.create(cluster.apis, Math.max(60, SUBMISSIONS / 4));
    faults = new Faults(cluster, stream, disk);

    // On a machine that cannot keep up, a growing queue would pass for a failure to recover.
    const pause = async () => {
      const queued = await cluster.evaluations(`status = 'queued'`).catch(() => []);
      return queued.length > 40 ? 1000 : PAUSE_MS;
    };
    // On a quick machine, the faults are over before a team has used up its quota.
    const spentQuotas = () =>
      cluster.sql(
        `SELECT FROM submissions s JOIN evaluations e ON e.submission_id = s.id
        WHERE e.status = 'scored' GROUP BY s.team_id HAVING count(*) >= $1`,
        [stream.quota],
      );
    const quotaReached = () =>
      soon(async () => stream.answers[429] > 0 && (await spentQuotas()).length > 0, 600);
    let isOver = false;
    await Promise.all([
      inflict()
        .then(quotaReached)
        .then(() => (isOver = true)),
      stream.flow(pause, () => isOver && stream.acknowledged.length >= SUBMISSIONS),
    ]);
    const unfinished = () => cluster.evaluations(`status IN ('queued', 'running')`);
    await soon(async () => (await unfinished()).length === 0, 120);
    for (const [at, sent] of stream.acknowledged.entries()) {
      const [id] = sent.ids;
      const token = stream.tokens[sent.team];
      const { status, body } = await cluster.apis[at % 2].call(`submissions/${id}`, { token });
      const got = body.result?.score.median ?? body.problems?.[0]?.code;
      outcomes.push({ ...sent, id, got, status: status === 200 ? body.status : undefined });
    }
    if (process.env.HOLDOUT_TEST_SUBMISSIONS) await printFigures();
  }, 900_000);

  afterAll(() => {
    stream?.abandon();
    disk?.unmount();
  });

  async function printFigures() {
    const [{ retried, seconds }] = await cluster.sql(`
      SELECT sum(attempt - 1) AS retried, percentile_cont('{0.5, 0.95, 1}'::float[])
        WITHIN GROUP (ORDER BY extract(epoch FROM finished_at - created_at)) AS seconds
      FROM evaluations`);
    const rounded = (values: number[]) => values.map((value) => value.toFixed(1)).join(', ');
    const lines = [
      `Acknowledged: ${outcomes.length}`,
      ...['scored', 'rejected', 'failed'].map((one) => `  ${one}: ${withStatus(one).length}`),
      `  lost: ${withStatus(undefined).length}`,
      `Answers to uploads, by status (0 is none): ${JSON.stringify(stream.answers)}`,
      `Retried attempts: ${retried}`,
      `Seconds to a final status (median, 95th percentile, longest): ${rounded(seconds)}`,
      'Seconds to recover:',
      ...Object.entries(faults.recoveries).map(([fault, took]) => `  ${fault}: ${rounded([took])}`),
      `Disk filled by: ${disk.method}`,
      `Load average: ${rounded(loadavg())}`,
    ];
    process.stdout.write(`${lines.join('\n')}\n`);
  }

  it('each that was acknowledged has its right score, or its reason for none', () => {
    expect(outcomes.length).toBeGreaterThanOrEqual(SUBMISSIONS);
    const isRight = ({ got, expected, status }) =>
      typeof expected === 'number'
        ? status === 'scored' && Math.abs(got - expected) < 1e-9
        : status === 'rejected' && got === expected;
    const others = outcomes.filter((outcome) => !isRight(outcome));
    expect(others.filter(({ got }) => got !== 'time-limit')).toEqual([]);
    expect(others.filter(({ expected }) => expected === 'memory-limit')).toEqual([]);
    expect(others.length).toBeGreaterThan(0);
    expect(others.length).toBeLessThanOrEqual(faults.stalled);
  });

  it('each is there once, with one result, and no other is', async () => {
    expect(outcomes.filter(({ ids }) => new Set(ids).size > 1)).toEqual([]);
    const rows = await cluster.sql(`
      SELECT s.id, count(sc.part)::int AS results FROM submissions s
      LEFT JOIN evaluations e ON e.submission_id = s.id LEFT JOIN scores sc ON sc.evaluation_id = e.id
      GROUP BY s.id`);
    expect(new Map(rows.map(({ id, results }) => [id, results]))).toEqual(
      new Map(outcomes.map(({ id, status }) => [id, status === 'scored' ? 1 : 0])),
    );
  });

  it('no upload was answered with an unexplained error', () => {
    const statuses = Object.keys(stream.answers).map(Number);
    expect(statuses.filter((status) => ![0, 202, 429, 503, 507].includes(status))).toEqual([]);
  });

  it('quotas add up', async () => {
    const used = [];
    for (const [team, token] of stream.tokens.entries()) {
      const { body } = await cluster.apis[team % 2].call(`benchmarks/${SLUG}/quota`, { token });
      used.push(body.periods[0].used);
    }
    const scored = (team: number) => withStatus('scored').filter((one) => one.team === team).length;
    expect(used).toEqual(stream.tokens.map((_, team) => scored(team)));
    expect(Math.max(...used)).toBe(stream.quota);
    expect(stream.answers[429]).toBeGreaterThan(0);
  });

  it('the board is what the results imply', async () => {
    const scored = withStatus('scored');
    const entries = [];
    while (entries.length < scored.length) {
      const page = await cluster.apis[0].board(
        SLUG,
        `?entries=all&limit=100&offset=${entries.length}`,
      );
      expect(page.total).toBe(scored.length);
      entries.push(...page.entries);
    }
    expect(new Map(entries.map(({ submissionId, score }) => [submissionId, score.median]))).toEqual(
      new Map(scored.map(({ id, got }) => [id, got])),
    );
    const descending = (some: typeof scored) =>
      some.map(({ got }) => Number(got)).sort((a, b) => b - a);
    expect(entries.map(({ score }) => score.median)).toEqual(descending(scored));
    const bests = stream.tokens.map(
      (_, team) => descending(scored.filter((one) => one.team === team))[0],
    );
    const { entries: best } = await cluster.apis[1].board(SLUG);
    expect(best.map(({ score }) => score.median)).toEqual(bests.sort((a, b) => b - a));
  });

  it('the blobs that are left are those that a row refers to', async () => {
    const rows = await cluster.sql(`
      SELECT t::text AS text FROM submissions t UNION ALL SELECT t::text FROM test_set_versions t
      UNION ALL SELECT t::text FROM imports t`);
    const referred = new Set(rows.flatMap(({ text }) => text.match(/[\da-f]{64}/g) ?? []));
    const stored = () => disk.blobs().map((path) => basename(path));
    await eventually(() => stored().every((name) => referred.has(name)), 90);
    const uploads = (await cluster.sql('SELECT files FROM submissions')).flatMap(
      ({ files }) => files,
    );
    const left = new Set(stored());
    expect(uploads.filter(({ blob }) => !left.has(blob))).toEqual([]);
  });

  it('no process has ended by itself, and none leaves a scorer behind', async () => {
    const dead = cluster.everStarted.filter(
      ({ process }) => process.exitCode !== null || process.signalCode,
    );
    expect(
      dead.filter((child) => !cluster.ended.has(child)).map(({ stderr }) => stderr.slice(-2000)),
    ).toEqual([]);
    for (const name of ['worker-0', 'worker-1'] as const) faults.scorersOf(name);
    expect(faults.livingScorers()).not.toEqual([]);
    const codes = await Promise.all(NAMES.map((name) => cluster.stop(name, 'SIGTERM')));
    expect(codes).toEqual([0, 0, 0, 0]);
    await eventually(() => faults.livingScorers().length === 0, 10);
  });
});
