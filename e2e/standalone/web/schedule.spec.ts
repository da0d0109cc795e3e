import { accountsOf } from '../../support/accounts.js';
import { expectAccessible, inBrowser, openTab, rowsOf } from '../../support/browser.js';
import { rowOf, sees, signIn } from '../../support/pages.js';
import { SharedTask } from '../../support/shared-task.js';
import { Site } from '../../support/site.js';
import { newPerson } from '../../support/teams.js';

inBrowser('a board on a schedule, in a browser', () => {
  it('says when the next reveal comes, counts reveals, and goes back to a past one', async () => {
    const site = await Site.create();
    const [ada, bo] = [await newPerson(site, 'Ada'), await newPerson(site, 'Bo')];
    const task = await SharedTask.create(site, {
      name: 'test',
      feedback: 'sealed',
      revealEvery: 'month',
    });
    await task.submit(ada, 'first', 8);
    await task.submit(bo, 'rival', 5);
    await task.reveal();
    await task.submit(ada, 'second', 3);
    await task.reveal();

    const page = await openTab(site);
    const rows = async () =>
      (await rowsOf(page, 'Leaderboard')).map((cells) => [cells[1], cells.at(-1)]);
    await page.goto(`/benchmarks/${task.slug}`);
    await sees(page, 'The next reveal is due on');
    await page
      .locator(`time[datetime="${(await task.phase()).reveal.due}"]`)
      .first()
      .waitFor();
    expect(await rows()).toEqual([
      ['rival', '1'],
      ['second', '2'],
    ]);

    await page.getByLabel('As of').selectOption('1');
    await sees(page, 'This is the board as of reveal 1 of 2');
    expect(await rows()).toEqual([
      ['first', '1'],
      ['rival', '1'],
    ]);
    expect(await page.getByRole('link', { name: 'CSV' }).getAttribute('href')).toContain(
      'reveal=1',
    );
    await expectAccessible(page);

    const accounts = accountsOf(() => site);
    await accounts.change(ada.email, { isAdmin: true });
    await accounts.redeem(await accounts.linkFor(ada.email));
    await signIn(site, page, ada.email);
    await page.goto(`/benchmarks/${task.slug}/team`);
    await sees(page, '2 reveals in the phase test');
    await page.goto(`/benchmarks/${task.slug}/manage/people`);
    await rowOf(page, 'Bo').getByText('1 reveal in the phase test').waitFor();
  });
});
