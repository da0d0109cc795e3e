import { execFileSync } from 'node:child_process';
import { pets, PETS_GOLD, petsDefinition, pushPets } from './support/pets.js';
import { eventually } from './support/processes.js';
import { startRedis } from './support/services.js';
import { ADMIN_TOKEN, SHORT_TIMINGS, Site, stack } from './support/site.js';

let site: Site;
const tokens: Record<string, string> = {};
beforeAll(async () => {
  site = await Site.create({ ...SHORT_TIMINGS, HOLDOUT_CONCURRENCY: '1' });
  for (const team of ['a', 'b', 'c']) tokens[team] = await site.user(`Team ${team}`);
});

/** The name's first letter is the team. The name is also the request id, so the log shows it. */
async function send(slug: string, name: string) {
  const options = { headers: { 'x-request-id': name }, fields: { name } };
  return (await site.upload(tokens[name[0]], slug, pets(5), options)).body.id;
}

const read = async (id: string) =>
  (await site.call(`submissions/${id}`, { token: ADMIN_TOKEN })).body;

/** The requests behind the evaluations that have ended, in that order. */
const finished = () =>
  site.worker.stderr
    .split('\n')
    .slice(0, -1)
    .filter((line) => line.includes('"job finished"') && line.includes('"evaluation"'))
    .map((line) => JSON.parse(line).requestId);

function freezeScorer() {
  const parent = String(site.worker.process.pid);
  const scorer = Number(execFileSync('pgrep', ['-P', parent], { encoding: 'utf8' }));
  process.kill(scorer, 'SIGSTOP');
  return () => process.kill(scorer, 'SIGCONT');
}

it("takes teams in turn during one's burst, in the order that the API shows", async () => {
  await pushPets(site, 'burst');
  const resume = freezeScorer();
  const first = await send('burst', 'a0');
  await eventually(async () => (await read(first)).status === 'running');
  const ids = {};
  for (const name of 'a1 a2 a3 a4 a5 a6 b1 b2 c1'.split(' ')) ids[name] = await send('burst', name);
  const order = 'a1 a2 b1 c1 a3 b2 a4 a5 a6'.split(' ');
  for (const [at, name] of order.entries()) {
    expect(await read(ids[name])).toMatchObject({ name, queuePosition: at + 1 });
  }
  if (stack === 'redis') {
    // The reconciler has to deliver them all again.
    await site.redis!.server.stop('SIGKILL');
    site.redis = await startRedis(site.redis!.port);
  }
  resume();
  await eventually(() => finished().length === 10);
  expect(finished()).toEqual(['a0', ...order]);
});

it('gives a rescoring one turn in each round, like a team', async () => {
  const before = finished().length;
  const tasks = [{ ...petsDefinition('').tasks[0], metrics: ['mcc'] }];
  await pushPets(site, 'other');
  await site.push(petsDefinition('burst', { tasks }), PETS_GOLD);
  const resume = freezeScorer();
  for (const name of ['b1', 'b2', 'b3', 'b4']) await send('other', name);
  resume();
  await eventually(() => finished().length === before + 14);
  const order = finished()
    .slice(before)
    .map((name) => (/^b\d$/.test(name) ? 'b' : 'r'))
    .join('');
  expect(order).toMatch(/^r+brbrbrbr+$/);
});
