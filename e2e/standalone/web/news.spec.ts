import { accountsOf } from '../../support/accounts.js';
import { expectAccessible, inBrowser, openTab } from '../../support/browser.js';
import { MailServer } from '../../support/mail-server.js';
import { button, confirm, follow, sees, signIn } from '../../support/pages.js';
import { PETS_GOLD, petsDefinition } from '../../support/pets.js';
import { freePort } from '../../support/processes.js';
import { SHORT_TIMINGS, Site } from '../../support/site.js';
import { newPerson } from '../../support/teams.js';

const PHONE = { viewport: { width: 390, height: 800 } };

inBrowser('news and pages', () => {
  let site: Site;
  let smtp: MailServer;
  const { admin, linkFor, redeem } = accountsOf(() => site);

  beforeAll(async () => {
    smtp = await MailServer.create();
    const port = await freePort();
    site = await Site.create({
      ...SHORT_TIMINGS,
      PORT: String(port),
      ...smtp.env,
      HOLDOUT_PUBLIC_URL: `http://127.0.0.1:${port}`,
    });
    const rules = 'Be **kind**. <script>alert(1)</script>\n\n![A cat](https://example.org/cat.png)';
    await site.push(petsDefinition('pets', { pages: ['rules.md', 'texts/faq.md'] }), {
      ...PETS_GOLD,
      'rules.md': rules,
      'texts/faq.md': 'See [what is allowed](../rules.md#conduct), not [this](/admin).',
    });
  });
  afterAll(() => smtp.stop());

  async function person(role: 'organisers' | 'participants') {
    const { id, email } = await newPerson(site);
    await redeem(await linkFor(email));
    await admin('PUT', `benchmarks/pets/${role}/${id}`);
    return email;
  }

  it('shows a page under its own tab and address, and follows a link to its file', async () => {
    const page = await openTab(site, PHONE);
    await page.goto('/benchmarks/pets');
    await follow(page, 'FAQ');
    await sees(page, 'See what is allowed, not this.');
    expect(await page.getByRole('article').getByRole('link').count()).toBe(1);
    await follow(page, 'what is allowed');
    await sees(page, 'Be kind. <script>alert(1)</script>');
    await page.reload();
    await expectAccessible(page);
    expect([page.url(), await page.title()]).toEqual([
      `${site.url}/benchmarks/pets/pages/rules`,
      'Rules · Pets · Holdout',
    ]);
  });

  it('takes an announcement from its organiser to a participant, who stops the mail', async () => {
    const [organiser, reader] = [await person('organisers'), await person('participants')];
    const page = await openTab(site);
    await signIn(site, page, organiser);
    await page.goto('/benchmarks/pets/news');
    await sees(page, 'There is no news yet.');
    await button(page, 'Post an announcement…').click();
    const title = `New data <i>${'at last '.repeat(12)}</i>`;
    await page.getByLabel('Title').fill(title);
    await page.getByLabel('Text').fill('It is **out**.');
    await expectAccessible(page);
    await confirm(page, 'Post');
    await sees(page, 'It goes by mail to 1 participant.');
    await button(page, 'Edit…').click();
    await page.getByLabel('Text').fill('It is **ready**.');
    await confirm(page, 'Save');
    await sees(page, 'edited');
    await expectAccessible(page);

    const phone = await openTab(site, PHONE);
    for (const path of ['', '/submit']) {
      await phone.goto(`/benchmarks/pets${path}`);
      await sees(phone, title);
      await expectAccessible(phone);
    }
    await follow(phone, title);
    await sees(phone, 'It is ready.');
    await expectAccessible(phone);
    expect(await phone.getByRole('article').getByRole('button').count()).toBe(0);
    const feed = await phone.getByRole('link', { name: 'Atom feed' }).getAttribute('href');
    expect((await site.call(feed!)).text).toContain('New data');

    const { message } = await smtp.receive(reader, 'New data');
    await phone.goto(/http\S+unsubscribe#\S+/.exec(message)![0]);
    await expectAccessible(phone);
    await button(phone, 'Stop the mail').click();
    await sees(phone, 'You get no more news by mail.');
    await signIn(site, phone, reader);
    await phone.goto('/account');
    await button(phone, 'Turn it on').click();
    await sees(phone, 'It is on.');

    await button(page, 'Remove…').click();
    await confirm(page, 'Remove');
    await sees(page, 'There is no news yet.');
  });
});
