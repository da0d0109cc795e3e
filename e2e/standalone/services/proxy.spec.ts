import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { repositoryRoot } from '@holdout/testing';
import { startForwardProxy } from '../../support/forward-proxy.js';
import { PETS_GOLD, petsDefinition, petsFile, pushPets } from '../../support/pets.js';
import { freePort, holdout, temporaryFolder, type Env } from '../../support/processes.js';
import { ADMIN_TOKEN, Site } from '../../support/site.js';

const folder = temporaryFolder();
const file = join(folder, 'pets.tsv');
const [PLAIN, SECURE] = ['http://board.test', 'https://board.test'];
const NAMES = pathToFileURL(join(repositoryRoot, 'e2e/support/test-names.js')).href;

let site: Site;
let proxy: Awaited<ReturnType<typeof startForwardProxy>>;

beforeAll(async () => {
  site = await Site.create();
  await pushPets(site, 'pets');
  writeFileSync(file, petsFile(7));
  proxy = await startForwardProxy(site);
});
beforeEach(() => void proxy.seen.splice(0));
afterAll(() => proxy.close());

const run = (HOLDOUT_URL: string, env: Env, args = ['account', 'show']) =>
  holdout([...args, '--json'], {
    HOLDOUT_URL,
    HOLDOUT_TOKEN: ADMIN_TOKEN,
    NODE_EXTRA_CA_CERTS: proxy.caFile,
    NODE_OPTIONS: `--import ${NAMES}`,
    ...env,
  });
const SUBMIT = ['submit', 'pets', file, '--name', 'Far away'];

it.each([
  [PLAIN, 'HTTP_PROXY', /^GET http:\/\/board\.test\/api\/v1\/submissions\/.*wait=/m],
  [SECURE, 'https_proxy', /^CONNECT board\.test:443$/m],
])('uploads to %s and waits for the score through %s', async (url, variable, request) => {
  const { code, json } = await run(url, { [variable]: proxy.url }, SUBMIT);
  expect({ code, json }).toMatchObject({ code: 0, json: { status: 'scored' } });
  expect(proxy.seen.join('\n')).toMatch(request);
});

it('makes every request of a push through the proxy, whose scheme may be left out', async () => {
  const benchmark = temporaryFolder();
  writeFileSync(join(benchmark, 'benchmark.yaml'), JSON.stringify(petsDefinition('pushed')));
  writeFileSync(join(benchmark, 'pets.tsv'), PETS_GOLD['pets.tsv']);
  const env = { http_proxy: proxy.url.replace('http://', '') };
  const { json } = await run(PLAIN, env, ['benchmark', 'push', benchmark]);
  expect(json).toMatchObject({ status: 'imported' });
  expect(proxy.seen).toContain(`GET ${PLAIN}/api/openapi.json`);
  expect(proxy.seen.filter((line) => line.startsWith('HEAD'))).toEqual([`HEAD ${PLAIN}/health`]);
});

it('goes directly to this machine, whatever the variables hold', async () => {
  expect((await run(site.url, { HTTP_PROXY: proxy.url })).code).toBe(0);
  const byName = site.url.replace('127.0.0.1', 'localhost');
  expect((await run(byName, { http_proxy: 'not a proxy' })).code).toBe(0);
  expect(proxy.seen).toEqual([]);
});

it('goes directly to a host in NO_PROXY', async () => {
  const host = 'intranet.test';
  const url = site.url.replace('127.0.0.1', host);
  const env = { HTTP_PROXY: proxy.url, no_proxy: `other.test, ${host}` };
  expect((await run(url, env)).code).toBe(0);
  const { json } = await run(`http://${host}:${await freePort()}`, env);
  expect(json.detail).toContain('Check that the server is running');
  expect(proxy.seen).toEqual([]);
});

it('reaches a site that the proxy refuses but a direct call finds, as 0.1.0 did', async () => {
  const url = site.url.replace('127.0.0.1', 'intranet.test');
  const { json } = await run(url, { HTTP_PROXY: proxy.url }, SUBMIT);
  expect(json).toMatchObject({ status: 'scored' });
  expect(proxy.seen).toEqual([`HEAD ${url}/health`]);
});

it.each([
  [PLAIN, 'HTTP_PROXY'],
  [SECURE, 'HTTPS_PROXY'],
])('says why the proxy refuses %s, and shows no password', async (url, variable) => {
  const wrong = await run(url, { [variable]: `http://ada:hunter2@${proxy.host}` }, SUBMIT);
  expect(wrong.json).toMatchObject({
    code: 'proxy-refused',
    detail: `Cannot reach ${url} through the proxy ${proxy.host} (it answered 407). Give its user and password in ${variable}, as in http://USER:PASSWORD@${proxy.host}.`,
  });
  expect(wrong.stdout + wrong.stderr).not.toContain('hunter2');
  const barred = await run(url.replace('board', 'barred'), { [variable]: proxy.url });
  expect(barred.json.code).toBe('proxy-refused');
  expect(barred.json.detail).toMatch(/answered 403.*add barred\.test to NO_PROXY/);
});

it('names the proxy when it is down, cannot reach the site, or is mistyped', async () => {
  const gone = `127.0.0.1:${await freePort()}`;
  for (const [url, HTTP_PROXY, code, says] of [
    [PLAIN, `ada:hunter2@${gone}`, 'server-unreachable', `proxy ${gone} (connect ECONNREFUSED`],
    ['http://down.test', proxy.url, 'server-unreachable', '(it answered 503)'],
    [PLAIN, `http://ada:2/hunter2@${gone}`, 'bad-environment', 'HTTP_PROXY must look like'],
  ]) {
    const { json, stdout, stderr } = await run(url, { HTTP_PROXY });
    expect(json).toMatchObject({ code, detail: expect.stringContaining(says) });
    expect(stdout + stderr).not.toMatch(/hunter2|of-the-proxy/);
  }
});
