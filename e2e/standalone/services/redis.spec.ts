import { once } from 'node:events';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { createServer as createTlsServer } from 'node:tls';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import pg from 'pg';
import { makeCertificates } from '../../support/certificates.js';
import { itWithServers } from '../../support/needs-servers.js';
import { pets, pushPets } from '../../support/pets.js';
import {
  eventually,
  freePort,
  holdout,
  startHoldout,
  temporaryFolder,
  type Env,
} from '../../support/processes.js';
import { startPostgres, startRedis } from '../../support/services.js';
import { ADMIN_TOKEN, SHORT_TIMINGS, Site } from '../../support/site.js';

const ALL_WELL = { database: 'ok', queue: 'ok', blobs: 'ok', worker: 'ok' };
const ACL = ['~bull:holdout:*', '+@all', '-@dangerous'];

let shared: Env | undefined;
let hasPets = false;
const sites: Site[] = [];
const closers: (() => unknown)[] = [];

afterEach(async () => {
  for (const site of sites.splice(0)) await site.stop('SIGTERM');
  for (const close of closers.splice(0)) await close();
});

/** The tests share one database and one benchmark, and each has a Redis of its own. */
async function siteOn(REDIS_URL: string | undefined, env: Env = {}) {
  shared ??= {
    ...SHORT_TIMINGS,
    DATABASE_URL: await startPostgres(),
    HOLDOUT_DATA: temporaryFolder(),
    HOLDOUT_SECRET: 'secret-of-the-site-in-tests',
    HOLDOUT_ADMIN_TOKEN: ADMIN_TOKEN,
  };
  const PORT = String(await freePort());
  sites.push(new Site({ ...shared, PORT, REDIS_URL, ...env }, `http://127.0.0.1:${PORT}`));
  return sites.at(-1)!;
}

async function command(url: string, name: string, ...args: (string | number)[]) {
  const client = new Redis(url);
  return client.call(name, ...args).finally(() => client.disconnect());
}

async function userWith(url: string, rules: string[]) {
  await command(url, 'ACL', 'SETUSER', 'board', 'reset', 'on', '>hunter2', ...rules);
  return url.replace('//', '//board:hunter2@');
}

/** Passes each connection on to the port that `portFor` gives, or drops it. Returns its own port. */
async function relay(server: Server, event: string, portFor: (socket) => number | undefined) {
  server.on(event, (socket: Socket) => {
    const port = portFor(socket);
    if (!port) return socket.destroy();
    const onward = connect(port, '127.0.0.1');
    socket.on('error', () => onward.destroy()).pipe(onward);
    onward.on('error', () => socket.destroy()).pipe(socket);
  });
  const port = await freePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  closers.push(() => server.close());
  return port;
}

async function clusterNode(firstSlot: number, lastSlot: number) {
  const bus = await freePort();
  const node = await startRedis(
    undefined,
    `--cluster-enabled yes --cluster-port ${bus}`.split(' '),
  );
  await command(node.url, 'CLUSTER', 'ADDSLOTSRANGE', firstSlot, lastSlot);
  return { ...node, bus };
}

const clusterIsUp = (url: string) =>
  eventually(async () => /cluster_state:ok/.test(String(await command(url, 'CLUSTER', 'INFO'))));

async function ensurePets(site: Site) {
  if (!hasPets) await pushPets(site, 'pets');
  hasPets = true;
}

async function expectToScore(site: Site) {
  await ensurePets(site);
  expect((await site.submit(ADMIN_TOKEN, 'pets', pets(7))).status).toBe('scored');
  await readyAs(site, ALL_WELL);
}

const readyAs = (site: Site, checks: object) =>
  eventually(async () => {
    const reply = await site.call('/ready');
    return JSON.stringify(reply.body.checks) === JSON.stringify(checks) && reply;
  }, 30);

async function doctor(env: Env) {
  const { code, json, stdout } = await holdout(['doctor', '--json'], env);
  expect(stdout).not.toContain('hunter2');
  return { code, ...Object.fromEntries(json.checks.map((check) => [check.name, check])) };
}

async function refusal(site: Site, verb = 'serve') {
  const { code, stderr } = await holdout([verb], site.env);
  expect(stderr).not.toMatch(/hunter2|fault in Holdout/);
  expect(code).toBe(1);
  return stderr;
}

describe('a user with an ACL', () => {
  itWithServers('needs no dangerous command, and outlasts losing one that it needs', async () => {
    const { url } = await startRedis();
    const site = await siteOn(await userWith(url, ACL));
    await site.start(['serve']);
    await expectToScore(site);
    expect(await doctor(site.env)).toMatchObject({
      code: 0,
      redis: { status: 'warning', detail: expect.stringContaining('eviction policy') },
      queue: { status: 'ok', detail: 'A worker took a job and finished it.' },
    });
    expect(site.output).not.toMatch(/NOPERM|queue error/);

    await command(url, 'ACL', 'SETUSER', 'board', '-rpoplpush');
    expect((await readyAs(site, { ...ALL_WELL, worker: 'down' })).body.status).toBe('degraded');
    // A worker that asked again at once would have been refused thousands of times.
    const stats = String(await command(url, 'INFO', 'commandstats'));
    expect(Number(/cmdstat_rpoplpush:.*rejected_calls=(\d+)/.exec(stats)?.[1])).toBeLessThan(100);
    await command(url, 'ACL', 'SETUSER', 'board', '+rpoplpush');
    await expectToScore(site);
  });

  itWithServers.each([
    ['serve', '-xadd -bzpopmin', /may not run bzpopmin, xadd\./],
    ['api', '-@scripting', /'eval'/],
    ['worker', 'resetkeys ~other:*', /keys/],
  ])('stops `%s` with %s, and is told the rules', async (verb, rules, cause) => {
    const { url } = await startRedis();
    const stderr = await refusal(
      await siteOn(await userWith(url, [...ACL, ...rules.split(' ')])),
      verb,
    );
    expect(stderr).toMatch(cause);
    expect(stderr).toContain(ACL.join(' '));
  });
});

itWithServers('scores on a Redis that lacks the database in the URL, and warns', async () => {
  const { url } = await startRedis(undefined, ['--databases', '1']);
  const site = await siteOn(`${url}/1`);
  await site.start(['serve']);
  await expectToScore(site);
  expect(site.output).toContain('uses database 0');
  expect(await doctor(site.env)).toMatchObject({
    code: 0,
    redis: { status: 'warning' },
    queue: { status: 'ok' },
  });
});

itWithServers('does not repeat a password that Redis quotes', async () => {
  const renamed = ['AUTH', 'HELLO'].flatMap((name) => ['--rename-command', name, `my${name}`]);
  const { url } = await startRedis(undefined, renamed);
  const site = await siteOn(url.replace('//', '//board:hunter2@'));
  expect(await refusal(site)).toContain("unknown command 'auth'");
  expect(await doctor(site.env)).toMatchObject({ code: 1, redis: { status: 'failure' } });
});

describe('cluster mode', () => {
  itWithServers('works with one shard', async () => {
    const { url } = await clusterNode(0, 16383);
    await clusterIsUp(url);
    const site = await siteOn(url);
    await site.start(['serve']);
    await expectToScore(site);
    expect(site.output).not.toContain('CROSSSLOT');
    expect(await refusal(await siteOn(`${url}/1`))).toContain("Take the database's number off");
  });

  itWithServers('is refused where another shard has the queue', async () => {
    const nodes = [await clusterNode(0, 8191), await clusterNode(8192, 16383)];
    await command(nodes[0].url, 'CLUSTER', 'MEET', '127.0.0.1', nodes[1].port, nodes[1].bus);
    for (const { url } of nodes) await clusterIsUp(url);
    const slot = Number(await command(nodes[0].url, 'CLUSTER', 'KEYSLOT', '{jobs}'));
    const site = await siteOn(nodes[slot < 8192 ? 1 : 0].url);
    expect(await refusal(site)).toMatch(/MOVED .* one shard.* unset REDIS_URL/);
    expect(await doctor(site.env)).toMatchObject({ code: 1, redis: { status: 'failure' } });
  });

  itWithServers("scores a submission whose message is under 0.1.0's keys", async () => {
    const { url } = await startRedis();
    const site = await siteOn(url);
    await site.start(['api', 'worker']);
    await ensurePets(site);
    await site.processes.worker.stop();
    const { body } = await site.upload(ADMIN_TOKEN, 'pets', pets(4));
    const [queue, old] = [
      new Queue('{jobs}', { connection: { url }, prefix: 'bull:holdout' }),
      new Queue('holdout', { connection: { url } }),
    ];
    const [{ name, data, opts }] = await queue.getPrioritized();
    await command(url, 'FLUSHALL');
    await old.add(name, data, opts);
    await Promise.all([queue.close(), old.close()]);
    await site.start(['worker']);
    expect((await site.final(body.id)).status).toBe('scored');
  });
});

itWithServers('follows a failover, and is not ready while it has only the replica', async () => {
  const [first, second] = [await startRedis(), await startRedis()];
  // As with a name in DNS, only new connections reach the new primary.
  let primary = first;
  const port = await relay(createServer(), 'connection', () => primary.port);
  const site = await siteOn(`redis://127.0.0.1:${port}`);
  await site.start(['serve']);
  await ensurePets(site);

  await command(first.url, 'REPLICAOF', '127.0.0.1', second.port);
  const { body } = await site.upload(ADMIN_TOKEN, 'pets', pets(5));
  expect(await site.call('/ready')).toMatchObject({
    status: 503,
    body: { checks: { queue: 'down' } },
  });
  expect(await refusal(await siteOn(first.url), 'api')).toMatch(/READONLY.* Name the primary/);
  primary = second;
  expect((await site.final(body.id)).status).toBe('scored');
  await readyAs(site, ALL_WELL);
});

describe('rediss://', () => {
  itWithServers('sends the name of the server on every connection', async () => {
    const { cert, key, caFile } = makeCertificates(temporaryFolder());
    const redis = await startRedis();
    const names = new Set();
    const port = await relay(createTlsServer({ cert, key }), 'secureConnection', (socket) => {
      names.add(socket.servername);
      return socket.servername ? redis.port : undefined;
    });
    const site = await siteOn(`rediss://localhost:${port}`, { NODE_EXTRA_CA_CERTS: caFile });
    await site.start(['serve']);
    await expectToScore(site);
    expect(await doctor(site.env)).toMatchObject({ code: 0, redis: { status: 'ok' } });
    expect([...names]).toEqual(['localhost']);
  });

  itWithServers('says how to trust a private CA, and then does', async () => {
    const { certFile, keyFile, caFile } = makeCertificates(temporaryFolder());
    const port = await freePort();
    await startRedis(undefined, [
      ...['--tls-port', String(port), '--tls-auth-clients', 'no'],
      ...['--tls-cert-file', certFile, '--tls-key-file', keyFile],
    ]);
    const site = await siteOn(`rediss://127.0.0.1:${port}`);
    expect(await refusal(site, 'worker')).toContain('NODE_EXTRA_CA_CERTS');
    site.env.NODE_EXTRA_CA_CERTS = caFile;
    await site.start(['worker']);
    expect(site.processes.worker.stderr).not.toMatch(/REDIS_URL|queue|Warning/);
  });
});

describe('a job that goes round', () => {
  itWithServers('is missed when the worker has another queue', async () => {
    const site = await siteOn((await startRedis()).url);
    await site.start(['api']);
    await (await siteOn(undefined)).start(['worker']);
    expect(await doctor(site.env)).toMatchObject({
      code: 1,
      workers: { status: 'ok' },
      queue: { status: 'failure', fix: expect.stringContaining('the same REDIS_URL') },
    });
    expect(await site.call('/ready')).toMatchObject({
      status: 200,
      body: { status: 'degraded', checks: { ...ALL_WELL, worker: 'down' } },
    });
  });

  itWithServers('may wait while the workers are busy, and /ready adds none', async () => {
    const { url } = await startRedis();
    // The lease outlasts the test, so the API sends the probe only every five seconds.
    const env = { HOLDOUT_CONCURRENCY: '1', HOLDOUT_LEASE_SECONDS: '20' };
    const site = await siteOn(url, env);
    await site.start(['serve']);
    await ensurePets(site);
    const db = new pg.Client(site.env.DATABASE_URL);
    await db.connect();
    closers.push(() => db.end());
    await db.query(`
      CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS
        'BEGIN PERFORM pg_advisory_xact_lock(4242); RETURN NEW; END';
      CREATE TRIGGER hold BEFORE UPDATE ON evaluations
        FOR EACH ROW WHEN (NEW.status = 'scored') EXECUTE FUNCTION hold();
      SELECT pg_advisory_lock(4242)`);
    const { body } = await site.upload(ADMIN_TOKEN, 'pets', pets(6));
    await eventually(
      async () => (await db.query('SELECT FROM pg_locks WHERE NOT granted')).rowCount,
    );
    const probe = 'bull:holdout:{jobs}:probe';
    await eventually(() => command(url, 'EXISTS', probe));
    await command(url, 'HSET', probe, 'timestamp', Date.now() - 60_000);

    const added = () => command(url, 'GET', 'bull:holdout:{jobs}:id').then(Number);
    const before = await added();
    for (let call = 0; call < 20; call++)
      expect((await site.call('/ready')).body).toEqual({ status: 'ok', checks: ALL_WELL });
    expect((await added()) - before).toBeLessThan(5);
    expect((await doctor(site.env)).queue).toMatchObject({
      status: 'ok',
      detail: expect.stringContaining('busy'),
    });
    await db.query('SELECT pg_advisory_unlock(4242)');
    expect((await site.final(body.id)).status).toBe('scored');
  });
});

itWithServers('ends at SIGTERM while its start hangs', async () => {
  const silent = createServer((socket) => socket.on('error', () => {}).resume());
  const port = await freePort();
  await once(silent.listen(port, '127.0.0.1'), 'listening');
  closers.push(() => silent.close());
  const site = await siteOn(undefined, {
    DATABASE_URL: `postgres://holdout@127.0.0.1:${port}/holdout`,
  });
  const server = startHoldout(['serve'], site.env);
  await once(silent, 'connection');
  expect(await server.stop('SIGTERM')).toBe(1);
  expect(server.stderr).toContain('stopped before it had started');
});
