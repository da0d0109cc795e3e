import { Webhook } from 'standardwebhooks';
import { expectAccessible, inBrowser, openTab, rowsOf } from '../../support/browser.js';
import { button, confirm, follow, sees, signInAsNewAdmin } from '../../support/pages.js';
import { pets, pushPets } from '../../support/pets.js';
import { ALLOW_LOOPBACK, Receiver } from '../../support/receiver.js';
import { SHORT_TIMINGS, Site } from '../../support/site.js';

inBrowser('webhooks in a browser', () => {
  let site: Site;
  let receiver: Receiver;
  beforeAll(async () => {
    receiver = await Receiver.create();
    site = await Site.create({ ...SHORT_TIMINGS, ...ALLOW_LOOPBACK });
  });
  afterAll(() => receiver.stop());

  it('lets an admin add one, test it, send a failed event again, and remove it', async () => {
    await pushPets(site, 'pets');
    const page = await openTab(site);
    await signInAsNewAdmin(site, page);

    await page.goto('/admin/webhooks');
    await page.getByLabel('Address').fill(receiver.url);
    await page.getByLabel('Benchmark').selectOption('pets');
    await page.getByLabel('A board has a new leader').uncheck();
    await button(page, 'Add the webhook').click();
    const secret = await page.getByText(/^whsec_/).innerText();
    await button(page, 'Test').click();
    await sees(page, 'The test was delivered.');
    const [{ text, headers }] = receiver.taken;
    expect(new Webhook(secret).verify(text, headers)).toMatchObject({ type: 'webhook.test' });
    await expectAccessible(page);

    receiver.answer = 410;
    await site.submit(await site.user(), 'pets', pets(7));
    await follow(page, new URL(receiver.url).origin);
    await sees(page, 'The receiver answered 410.');
    expect((await rowsOf(page, 'Deliveries')).map((row) => row.slice(2, 4))).toEqual([
      ['entry.scored pets', 'failed The receiver answered 410.'],
      ['webhook.test', 'delivered'],
    ]);
    await expectAccessible(page);
    receiver.answer = 200;
    await button(page, 'Send again').click();
    expect((await receiver.takes(2))[1].body.type).toBe('entry.scored');

    await follow(page, 'Webhooks');
    await button(page, 'Remove…').click();
    await confirm(page, 'Remove');
    await sees(page, 'There are no webhooks.');
  });
});
