import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import {
  connectionTo,
  connectToServer,
  createDataSource,
  isDatabaseOutage,
} from '@holdout/backend';
import { postgresServer } from '../../support/databases.js';
import { itWithServers as it } from '../../support/needs-servers.js';
import { eventually } from '../../support/processes.js';
import {
  envFor,
  expectToScore,
  PASSWORD,
  refusal,
  serveOn,
  sql,
} from '../../support/rented-postgres.js';

let starting: ReturnType<typeof postgresServer> | undefined;
const server = () => (starting ??= postgresServer({ tls: true }));

const urlOf = (port: number, query: string, host = 'localhost') =>
  `postgres://holdout:${PASSWORD}@${host}:${port}/postgres?${query}`;

/** Passes connections on to a port, until it resets them as a load balancer does. */
async function relayTo(port: number) {
  const open = new Set<Socket>();
  const relay = createServer((near) => {
    const far = connect(port, '127.0.0.1');
    open.add(near);
    near.on('error', () => {}).on('close', () => (open.delete(near), far.destroy()));
    far.on('error', () => near.destroy());
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, '127.0.0.1').unref(), 'listening');
  const reset = () => open.forEach((socket) => socket.resetAndDestroy());
  return { port: (relay.address() as AddressInfo).port, reset };
}

it('answers 503 when a connection is reset, and scores afterwards', async () => {
  const { url, port, caFile } = await server();
  const relay = await relayTo(port);
  const site = await serveOn(urlOf(relay.port, `sslmode=require&sslrootcert=${caFile}`));
  const db = await createDataSource(connectionTo(url)).initialize();
  await db
    .transaction(async (manager) => {
      await manager.query('LOCK TABLE benchmarks');
      const answer = site.call('benchmarks');
      const waiting = `SELECT FROM pg_stat_activity JOIN pg_stat_ssl USING (pid)
                     WHERE ssl AND wait_event_type = 'Lock' AND query LIKE '%"title"%'`;
      await eventually(async () => (await sql(url, waiting)).length);
      relay.reset();
      expect(await answer).toMatchObject({ status: 503, body: { code: 'database-unavailable' } });
    })
    .finally(() => db.destroy());
  await expectToScore(site);
  expect(site.output).not.toContain('SECURITY WARNING');
  expect(await site.stop()).toEqual([0]);
});

it('hangs up on silence, and not on a long answer that keeps coming', async () => {
  const { port, caFile } = await server();
  const connection = { ...connectionTo(urlOf(port, `sslrootcert=${caFile}`)), silenceMs: 1500 };
  const db = await connectToServer(connection);
  const talk = `DO $$ BEGIN FOR i IN 1..25 LOOP RAISE NOTICE '.'; PERFORM pg_sleep(0.1); END LOOP; END $$`;
  const outcomes = ['SELECT pg_sleep(10)', talk].map((query) =>
    db.query(query).catch(isDatabaseOutage),
  );
  expect(await Promise.all(outcomes).finally(() => db.destroy())).toEqual([true, []]);
});

it.each(['serve', 'doctor', 'backup', 'restore'])(
  '%s verifies the certificate with sslmode=require, and names sslrootcert',
  async (verb) => {
    const env = envFor(urlOf((await server()).port, 'sslmode=require'));
    expect(await refusal(verb, env)).toContain('add `sslrootcert=');
  },
);

it('names the remedy for another host name, and for a missing file', async () => {
  const { port, caFile } = await server();
  const open = (query: string) => connectToServer(connectionTo(urlOf(port, query, '127.0.0.1')));
  const remedy = 'uselibpqcompat=true&sslmode=verify-ca';
  await expect(open(`sslmode=require&sslrootcert=${caFile}`)).rejects.toThrow(remedy);
  await (await open(`${remedy}&sslrootcert=${caFile}`)).destroy();
  await expect(open(`sslrootcert=${caFile}.absent`)).rejects.toThrow('Correct the path');
});
