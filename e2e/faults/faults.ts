import { readFileSync, renameSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import { heavyPets } from '../support/pets.js';
import { eventually } from '../support/processes.js';
import { startRedis } from '../support/services.js';
import { childrenOf, signal, soon, type Cluster, type Name } from './cluster.js';
import type { Disk } from './disk.js';
import { SLUG, type Stream } from './stream.js';

const UNFINISHED = `status IN ('queued', 'running')`;

/** Each method does one kind of harm, makes sure that it hit, and waits for the recovery. */
export class Faults {
  /** How many seconds the recovery from each fault took. */
  readonly recoveries: Record<string, number> = {};
  readonly scorersSeen = new Set<number>();
  /** How many scorers were kept from finishing in time. */
  stalled = 0;

  constructor(
    private readonly cluster: Cluster,
    private readonly stream: Stream,
    private readonly disk: Disk,
  ) {}

  /** Strikes while both workers hold row locks and have written scores that are not committed. */
  async killOneWorkerAndFreezeTheOther() {
    const { cluster } = this;
    const hold = await cluster.holdJobs();
    await hold.until('worker-0', 'worker-1');
    const frozen = cluster.processes['worker-1'].process;
    frozen.kill('SIGSTOP');
    this.scorersOf('worker-0');
    await cluster.stop('worker-0', 'SIGKILL');
    const jobs = await cluster.evaluations(`status = 'running'`);
    await hold.letGo();
    await Promise.all([
      cluster.start('worker-0'),
      this.recover('One worker killed, the other frozen in a transaction', jobs),
    ]);
    const retried = await cluster.evaluations('id = ANY ($1) AND attempt > 1', [jobs]);
    expect(retried.length).toBeGreaterThanOrEqual(2);
    frozen.kill('SIGCONT');
  }

  async killApiInUpload() {
    const { cluster, disk } = this;
    const part = (name: string) =>
      `--cut\r\nContent-Disposition: form-data; name="file"; filename="${name}"\r\n\r\n`;
    const upload = request(`${cluster.apis[0].url}/api/v1/benchmarks/${SLUG}/submissions`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${this.stream.tokens[1]}`,
        'content-type': 'multipart/form-data; boundary=cut',
      },
    });
    const outcome = new Promise((resolve) => upload.on('error', resolve).on('response', resolve));
    // One whole file and the start of another, both far larger than any in the stream.
    upload.write(`${part('whole')}${'a'.repeat(200_000)}\r\n${part('half')}${'b'.repeat(200_000)}`);
    const isLarge = (path: string) => (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > 1e5;
    await eventually(() => disk.blobs().filter(isLarge).length === 2);
    await cluster.stop('api-0', 'SIGKILL');
    expect(await outcome).toMatchObject({ code: expect.stringMatching(/ECONNRESET|EPIPE/) });
    await this.timed('API killed in an upload', () => cluster.start('api-0'));
  }

  async freezeWorkerWhileScoring(meanwhile: () => Promise<void>) {
    const worker = this.cluster.processes['worker-1'];
    const { scorers, jobs } = await this.stall('worker-1');
    worker.process.kill('SIGSTOP');
    signal(scorers, 'SIGCONT');
    await Promise.all([this.recover('Worker frozen while scoring', jobs), meanwhile()]);
    const printed = worker.stderr.length;
    worker.process.kill('SIGCONT');
    await eventually(() => worker.stderr.includes('lease lost; outcome dropped', printed));
  }

  /** Sends a second message for every evaluation, whether it is queued, running or done. */
  async deliverTwice() {
    const connection = { url: this.cluster.redis.url };
    const queue = new Queue('{jobs}', { connection, prefix: 'bull:holdout' });
    const ids = await this.cluster.evaluations('true');
    await queue.addBulk(ids.map((id) => ({ name: 'evaluation', data: { id } })));
    await soon(async () => (await queue.getCompletedCount()) >= ids.length);
    await queue.close();
  }

  async fillDisk() {
    const { cluster, stream } = this;
    const makeRoom = this.disk.fill([cluster.processes['api-0'], cluster.processes['api-1']]);
    await eventually(() => stream.answers[507] >= 2);
    await this.expectBoardsToRead();
    makeRoom();
    await this.timed('Disk full', () => this.acknowledges(1));
  }

  /** Hides an upload's blob for 8 seconds, in which retries without a pause would run out. */
  async hideBlobs() {
    const { cluster, disk } = this;
    const hold = await cluster.holdJobs();
    const [{ id, files }] = await soon(async () => {
      const rows = await cluster.sql(`SELECT e.id, s.files FROM evaluations e
        JOIN submissions s ON s.id = e.submission_id WHERE e.status = 'queued' AND e.attempt = 0
        ORDER BY turn DESC`);
      return (await hold.heldIn()).length >= 2 && rows.length > 0 && rows;
    });
    const path = disk.blobs().find((one) => basename(one) === files[0].blob)!;
    renameSync(path, join(disk.folder, 'hidden'));
    await hold.letGo();
    await soon(async () => (await cluster.evaluations('id = $1 AND faults > 0', [id])).length);
    await sleep(8000);
    const [{ faults }] = await cluster.sql('SELECT faults FROM evaluations WHERE id = $1', [id]);
    expect(faults).toBeLessThanOrEqual(4);
    renameSync(join(disk.folder, 'hidden'), path);
    await this.recover('A blob unreadable for 8 seconds', [id]);
  }

  /** Only worker 1 may take this job. On a busy machine, worker 0's time limit would end it first. */
  async exceedMemory() {
    expect(await this.cluster.stop('worker-0', 'SIGTERM')).toBe(0);
    const { ids } = await this.stream.send(2, heavyPets(), 'memory-limit');
    await this.recover(
      'Memory limit',
      await this.cluster.evaluations('submission_id = $1', [ids[0]]),
    );
    await this.cluster.start('worker-0');
  }

  /** Freezes a job. Returns a function that waits until the time limit has ended it. */
  async exceedTime() {
    const { scorers, jobs } = await this.stall('worker-0');
    this.stalled = scorers.length;
    // Workers that start from now on get the default limit, which `exceedMemory` relies on.
    delete this.cluster.env.HOLDOUT_MAX_EVALUATION_SECONDS;
    return async () => {
      await this.recover('Time limit', jobs);
      signal(scorers, 'SIGCONT');
    };
  }

  /** The worker must exit cleanly, and the job that it could not finish is queued again without a fault. */
  async terminateWorker() {
    const { cluster } = this;
    const { jobs } = await this.stall('worker-1');
    const faults = 'SELECT id, faults FROM evaluations WHERE id = ANY ($1) ORDER BY id';
    const before = await cluster.sql(faults, [jobs]);
    expect(await cluster.stop('worker-1', 'SIGTERM')).toBe(0);
    await this.recover('SIGTERM with a job that will not end', jobs);
    expect(await cluster.sql(faults, [jobs])).toEqual(before);
    expect(await cluster.evaluations('id = ANY ($1) AND attempt > 1', [jobs])).not.toEqual([]);
  }

  /** Expects worker 1 to be stopped. That worker and one API then start while Redis is down. */
  async emptyRedis() {
    const { cluster } = this;
    await cluster.redis.server.stop('SIGKILL');
    expect(await cluster.stop('api-1', 'SIGTERM')).toBe(0);
    await cluster.start('api-1', 'worker-1');
    await this.acknowledges(4);
    await this.expectBoardsToRead();
    expect(await this.readiness()).toEqual([503, 503]);
    const jobs = await cluster.evaluations(`status = 'queued'`);
    cluster.redis = await startRedis(cluster.redis.port);
    await this.recover('Redis killed and back empty', jobs);
    await soon(async () => (await this.readiness()).every((status) => status === 200));
  }

  /** Restarts it during a job's transaction. Returns a function that waits for that job. */
  async restartPostgres(how: 'shut down' | 'killed') {
    const { postgres, apis } = this.cluster;
    const hold = await this.cluster.holdJobs();
    await soon(async () => (await hold.heldIn()).length);
    const jobs = await this.cluster.evaluations(UNFINISHED);
    if (how === 'killed') {
      postgres.server.process.kill('SIGSTOP');
      signal(childrenOf(postgres.server), 'SIGKILL');
    }
    await postgres.server.stop(how === 'killed' ? 'SIGKILL' : 'SIGINT');
    await hold.letGo();
    for (const api of apis) {
      const { status, body } = await api.call(`benchmarks/${SLUG}/leaderboard`);
      expect([status, body.code]).toEqual([503, 'database-unavailable']);
    }
    await sleep(2000);
    postgres.server = await postgres.start();
    expect(postgres.server.stderr.includes('automatic recovery')).toBe(how === 'killed');
    const since = performance.now();
    return () => this.recover(`PostgreSQL ${how}`, jobs, since);
  }

  scorersOf(name: Name) {
    const scorers = childrenOf(this.cluster.processes[name]);
    for (const pid of scorers) this.scorersSeen.add(pid);
    return scorers;
  }

  /** The scorers seen so far that still run. A zombie has no command line, and so does not count. */
  livingScorers() {
    return [...this.scorersSeen].filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('scorer.js');
      } catch {
        return false;
      }
    });
  }

  /** Freezes a worker's scorers, and returns when one of them has a job. */
  private async stall(name: Name) {
    const worker = this.cluster.processes[name];
    const scorers = new Set<number>();
    const unfinished = () => {
      const open = new Set<string>();
      for (const line of worker.stderr.split('\n').slice(0, -1)) {
        const { id, kind, msg } = line.startsWith('{') ? JSON.parse(line) : {};
        if (kind === 'evaluation' && msg === 'job started') open.add(id);
        else open.delete(id);
      }
      return [...open];
    };
    const jobs = await soon(async () => {
      for (const pid of this.scorersOf(name)) scorers.add(pid);
      signal([...scorers], 'SIGSTOP');
      const before = unfinished();
      await sleep(1500);
      const stuck = unfinished().filter((id) => before.includes(id));
      return stuck.length > 0 && stuck;
    });
    return { scorers: [...scorers], jobs };
  }

  /** Waits until all of these have a final status. */
  private recover(fault: string, jobs: string[], since?: number) {
    expect(jobs).not.toEqual([]);
    const left = () => this.cluster.evaluations(`id = ANY ($1) AND ${UNFINISHED}`, [jobs]);
    return this.timed(fault, () => soon(async () => (await left()).length === 0), since);
  }

  private async timed(fault: string, wait: () => Promise<unknown>, since = performance.now()) {
    await wait();
    this.recoveries[fault] = (performance.now() - since) / 1000;
  }

  private acknowledges(more: number) {
    const wanted = this.stream.acknowledged.length + more;
    return eventually(() => this.stream.acknowledged.length >= wanted);
  }

  private readiness() {
    return Promise.all(this.cluster.apis.map(async (api) => (await api.call('/ready')).status));
  }

  private async expectBoardsToRead() {
    for (const api of this.cluster.apis) expect((await api.board(SLUG)).total).toBeGreaterThan(0);
  }
}
