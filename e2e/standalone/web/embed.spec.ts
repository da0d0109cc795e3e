import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from 'playwright-core';
import { linkSecret } from '../../support/access-table.js';
import { PASSWORD } from '../../support/accounts.js';
import {
  expectAccessible,
  expectConsoleError,
  expectRefusal,
  inBrowser,
  openTab,
  rowsOf,
} from '../../support/browser.js';
import { sees, signIn } from '../../support/pages.js';
import { pets, pushPets } from '../../support/pets.js';
import { Site } from '../../support/site.js';
import { missing, splitGold, splitTask } from '../../support/split-task.js';
import { ADMIN, newPerson } from '../../support/teams.js';

const TITLE = 'Cats & "dogs" <b>';

inBrowser('a board on another site', () => {
  let site: Site;
  /** The tab of an organiser of the draft, who is signed in. */
  let page: Page;
  /** It differs from the site in its port alone, so the browser would send it the site's cookie. */
  let other: string;
  const host = createServer(({ url }, response) => {
    const html = new URL(url, other).searchParams.get('html') ?? '';
    response.setHeader('content-type', 'text/html; charset=utf-8').end(`<!doctype html>${html}`);
  });

  const enter = async (name: string, files: any, slug = 'pets') =>
    site.submit(await site.user(`Team ${name}`), slug, files, { fields: { name } });
  const visitOther = (html = '') => page.goto(`${other}/?html=${encodeURIComponent(html)}`);
  const frameOf = (path: string) => `<iframe src="${site.url}${path}"></iframe>`;
  const frame = () => page.frames()[1] as unknown as Page;

  beforeAll(async () => {
    await once(host.listen(0, '127.0.0.1'), 'listening');
    other = `http://127.0.0.1:${(host.address() as AddressInfo).port}`;
    site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off' });
    await pushPets(site, 'pets', { title: TITLE });
    await pushPets(site, 'draft', { title: 'Unannounced', status: 'draft' });
    await enter('tabby', pets(7));
    const { id, email } = await newPerson(site);
    await site.call('auth/redeem', {
      json: { secret: await linkSecret(site, id), password: PASSWORD },
    });
    await site.call(`benchmarks/draft/organisers/${id}`, { ...ADMIN, method: 'PUT' });
    page = await openTab(site, {}, [other]);
    await signIn(site, page, email);
  });

  afterAll(() => {
    host.close().closeAllConnections();
  });

  it('shows in the snippet that the board offers, updates, and opens links in a new tab', async () => {
    await page.goto('/benchmarks/pets');
    await page.getByText('Embed this board').click();
    await expectAccessible(page);
    await visitOther(await page.locator('.copyable pre').innerText());
    expect(await page.locator('iframe').getAttribute('title')).toBe(`Leaderboard of ${TITLE}`);
    expect(await rowsOf(frame(), 'Leaderboard')).toEqual([
      ['1 1', 'tabby Team tabby', expect.stringMatching(/^70\.00 [\d.]+ to [\d.]+$/), '70.00'],
    ]);

    await enter('collie', pets(9));
    await sees(frame(), 'Team collie');
    const names = (await rowsOf(frame(), 'Leaderboard')).map((row) => row[1]);
    expect(names).toEqual(['collie Team collie', 'tabby Team tabby']);

    const address = frame().url();
    for (const [name, heading] of [
      ['Full board', TITLE],
      ['collie', 'collie'],
    ]) {
      const opening = page.context().waitForEvent('page');
      await frame().getByRole('link', { name }).click();
      const tab = await opening;
      await tab.getByRole('heading', { name: heading, level: 1 }).waitFor();
      await tab.close();
    }
    expect(frame().url()).toBe(address);
  });

  it('refuses to be any other page', async () => {
    await visitOther(frameOf('/benchmarks/pets'));
    expect(frame().url()).toMatch(/^chrome-error:/);
    expectConsoleError('frame-ancestors');
  });

  it("ignores an organiser's session, in a frame and opened directly", async () => {
    await page.goto('/benchmarks/draft');
    await sees(page, 'No entries yet');
    expect(await page.getByText('Embed this board').count()).toBe(0);
    await page.goto('/embed/draft');
    await sees(page, 'There is no benchmark');
    await visitOther(frameOf('/embed/draft'));
    await sees(frame(), 'There is no benchmark');
    await page.goto('about:blank');
    expectRefusal(404);
  });

  it('is read by fetch, but never with a session, nor from what a session left in the cache', async () => {
    const tab = await openTab(site);
    // While requests are intercepted, the browser has no cache.
    await tab.context().unrouteAll();
    await tab.context().addCookies(await page.context().cookies());
    const read = (path: string, options = {}) =>
      tab.evaluate(
        ([url, init]: any) =>
          fetch(url, init).then(
            (reply) => reply.json(),
            () => 'blocked',
          ),
        [`${site.url}/api/v1/${path}`, options],
      );
    await tab.goto('/benchmarks/draft');
    expect(await read('benchmarks/draft')).toMatchObject({ title: 'Unannounced' });

    await tab.goto(other);
    const stored = await read('benchmarks/draft', { cache: 'force-cache' });
    expect(stored).not.toHaveProperty('title');
    expect(await read('benchmarks/draft')).toMatchObject({ status: 404 });
    const board = 'benchmarks/pets/leaderboard';
    expect(await read(board)).toEqual(await site.board('pets'));
    for (const path of [board, 'benchmarks/draft', 'viewer', 'me'])
      expect(await read(path, { credentials: 'include' })).toBe('blocked');
    await tab.close();
    for (const text of ['CORS policy', 'ERR_FAILED']) expectConsoleError(text);
    expectRefusal(404);
  });

  it('takes phase, track, rows and theme from its address, and says what is provisional or sealed', async () => {
    const definition = {
      slug: 'split',
      title: 'Split',
      tasks: [splitTask('A'), splitTask('B', 'A.tsv')],
      tracks: [
        { name: 'both', tasks: ['A', 'B'] },
        { name: 'one', tasks: ['A'] },
      ],
      feedback: 'sealed',
    };
    await site.push(definition, { 'A.tsv': splitGold() });
    for (const misses of [1, 6]) {
      const fields = { name: `a-rather-long-name-of-a-model-${misses}` };
      await site.submit(
        await site.user(),
        'split',
        { 'A.tsv': missing(misses, 14) },
        { fields, query: '?track=one' },
      );
    }
    await page.setViewportSize({ width: 300, height: 500 });
    await page.goto('/embed/split?phase=main&track=one&rows=1');
    await sees(page, 'Provisional.');
    // 59 of the 60 public rows are right.
    const rows = await rowsOf(page, 'Leaderboard');
    expect(rows.map((row) => row[2].split(' ')[0])).toEqual(['98.3']);
    expect(rows[0]).toHaveLength(2 + (await site.board('split', '?track=one')).columns.length);
    const { x, width } = await page.locator('td.sorted').boundingBox();
    expect(x + width).toBeLessThan(300);
    await expectAccessible(page);

    await pushPets(site, 'blind', { feedback: 'blind' });
    await page.goto('/embed/blind?theme=dark');
    await sees(page, 'Sealed.');
    expect(await page.evaluate('getComputedStyle(document.body).backgroundColor')).toBe(
      'rgb(18, 21, 26)',
    );
    await page.goto('/embed/split?rows=0');
    await sees(page, 'a whole number from 1 to 100');
  });
});
