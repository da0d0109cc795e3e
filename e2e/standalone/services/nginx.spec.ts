import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { accountsOf, newAddress, PASSWORD, times } from '../../support/accounts.js';
import { expectRefusal, inBrowser, openTab } from '../../support/browser.js';
import { makeCertificates } from '../../support/certificates.js';
import { MailServer } from '../../support/mail-server.js';
import { documentedServer, startNginx, withNginx } from '../../support/nginx.js';
import { button, sees } from '../../support/pages.js';
import { petsFile, pushPets } from '../../support/pets.js';
import { freePort, holdout, temporaryFolder, type Child } from '../../support/processes.js';
import { ADMIN_TOKEN, SHORT_TIMINGS, Site } from '../../support/site.js';

const MIB = 1024 * 1024;

withNginx('behind nginx, configured as the docs say', () => {
  const folder = temporaryFolder();
  const silent = createServer(() => {});
  let tls: ReturnType<typeof makeCertificates>;
  let site: Site;
  let smtp: MailServer;
  let nginx: Child;
  /** The documented server, and three that show nginx's own error pages. */
  const urls = { good: '', 413: '', 502: '', 504: '' };
  const accounts = accountsOf(() => site);

  beforeAll(async () => {
    tls = makeCertificates(folder);
    const [good, small, down, slow, port, nobody, mute] = await times(7, freePort);
    [urls.good, urls[413], urls[502], urls[504]] = [good, small, down, slow].map(
      (one) => `https://127.0.0.1:${one}`,
    );
    smtp = await MailServer.create();
    await once(silent.listen(mute, '127.0.0.1'), 'listening');
    site = await Site.create({
      ...SHORT_TIMINGS,
      PORT: String(port),
      HOLDOUT_PUBLIC_URL: urls.good,
      HOLDOUT_TRUST_PROXY: '127.0.0.1',
      HOLDOUT_SMTP_URL: smtp.url,
      HOLDOUT_MAIL_FROM: 'board@board.test',
      HOLDOUT_MAX_UPLOAD_MIB: '16',
    });
    await pushPets(site, 'pets');
    nginx = await startNginx(
      documentedServer(good, port, tls),
      documentedServer(small, port, tls).replace(/client_max_body_size.*/, ''),
      documentedServer(down, nobody, tls),
      documentedServer(slow, mute, tls).replace(/(proxy_read_timeout) \w+/, '$1 100ms'),
    );
  });
  afterAll(async () => {
    silent.close().closeAllConnections();
    await smtp.stop();
  });

  async function post(path: string, json: object, headers = {}, agent = new Agent()) {
    const sent = request(`${urls.good}/api/v1/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      ca: tls.ca,
      agent,
    }).end(JSON.stringify(json));
    const [reply] = (await once(sent, 'response')) as [IncomingMessage];
    return { status: reply.statusCode, headers: reply.headers, text: await text(reply) };
  }

  const cli = (HOLDOUT_URL: string, ...args: string[]) =>
    holdout([...args, '--json'], {
      HOLDOUT_URL,
      HOLDOUT_TOKEN: ADMIN_TOKEN,
      NODE_EXTRA_CA_CERTS: tls.caFile,
    });

  /** Predictions with 7 right, and a column of notes that makes the file this large. */
  function largeFile(mib: number) {
    const [head, ...rows] = petsFile(7).trimEnd().split('\n');
    const notes = (cell: string) => `\t${cell}`.repeat(mib);
    const names = Array.from({ length: mib }, (_, at) => `\tnote${at}`).join('');
    const lines = [head + names, ...rows.map((row) => row + notes('x'.repeat(MIB / 10)))];
    writeFileSync(join(folder, 'pets.tsv'), `${lines.join('\n')}\n`);
    return join(folder, 'pets.tsv');
  }
  const submit = (url: string, mib: number) =>
    cli(url, 'submit', 'pets', largeFile(mib), '--name', 'Large');

  it('mails a link that works, and keeps the session from other origins', async () => {
    const email = newAddress();
    const person = { email, name: 'Ada', password: PASSWORD };
    await post(
      'auth/sign-up',
      person,
      { host: 'other.test' },
      new Agent({ servername: 'localhost' }),
    );
    const { link } = await smtp.receive(email, 'Confirm');
    expect(link).toContain(`${urls.good}/link#`);
    const secret = new URL(link).hash.slice(1);
    expect((await post('auth/redeem', { secret, password: PASSWORD })).status).toBe(200);
    await accounts.change(email, { status: 'active' });

    const { headers } = await post('auth/sign-in', { email, password: PASSWORD });
    expect(headers['set-cookie']![0]).toMatch(/^__Host-holdout=.*; HttpOnly; Secure/);
    const cookie = headers['set-cookie']![0].split(';')[0];
    const makeToken = async (origin: string) =>
      (await post('tokens', { name: 'laptop' }, { cookie, origin })).status;
    expect(await makeToken(urls.good)).toBe(201);
    expect(await makeToken('https://other.test')).toBe(403);
    expect(await makeToken(urls.good.replace('https', 'http'))).toBe(403);
  });

  it('limits each visitor by their own address, whatever they claim', async () => {
    const [one, other] = ['127.0.0.2', '127.0.0.3'].map(
      (localAddress) => new Agent({ localAddress, keepAlive: true }),
    );
    const reset = async (agent: Agent, headers = {}) =>
      (await post('auth/reset', { email: newAddress() }, headers, agent)).status;
    for (let batch = 0; batch < 20; batch++) await times(30, () => reset(one));
    expect(await reset(one, { 'x-forwarded-for': '127.0.0.4' })).toBe(429);
    expect(await reset(other)).toBe(202);
    for (const agent of [one, other]) agent.destroy();
  });

  it("streams a large upload, waits for its score, and passes on Holdout's own refusal", async () => {
    expect((await submit(urls.good, 8)).json).toMatchObject({ status: 'scored' });
    expect((await submit(urls.good, 40)).json).toMatchObject({ code: 'upload-too-large' });
    expect(nginx.stderr).not.toContain('request body is buffered');
  });

  it("explains nginx's own pages in the command", async () => {
    expect((await submit(urls[413], 8)).json.detail).toMatch(/413.*client_max_body_size/);
    expect((await cli(urls[502], 'account', 'show')).json.detail).toMatch(/502.*Holdout is down/);
    expect((await cli(urls[504], 'account', 'show')).json.detail).toMatch(
      /504.*proxy_read_timeout/,
    );
  });

  inBrowser('in a browser', () => {
    it("signs in, and explains nginx's own pages", async () => {
      const { email } = await accounts.member();
      const page = await openTab(new Site({}, urls[413]), { ignoreHTTPSErrors: true });
      await page.goto('/sign-in?next=/benchmarks/pets/submit');
      await page.getByLabel('Email address').fill(email);
      await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
      await button(page, 'Sign in').click();
      await page.getByLabel('Choose files').setInputFiles(largeFile(2));
      await page.getByLabel('Name', { exact: true }).fill('Large');
      await button(page, 'Submit').click();
      await sees(page, /answered 413.*client_max_body_size/);
      expectRefusal(413);
      for (const status of [502, 504] as const) {
        await page.route(
          /\/submissions\?/,
          (route) => route.continue({ url: `${urls[status]}/api/v1/benchmarks/pets/submissions` }),
          { times: 1 },
        );
        await page.getByLabel('Choose files').setInputFiles(largeFile(0));
        await button(page, 'Submit').click();
        await sees(page, `The proxy in front of the site answered ${status}`);
        expectRefusal(status);
      }
    });
  });
});
