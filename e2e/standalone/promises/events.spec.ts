import { feedOf } from '../../support/feed.js';
import { eventually } from '../../support/processes.js';
import { ALLOW_LOOPBACK, noAttemptRuns, Receiver } from '../../support/receiver.js';
import { SharedTask } from '../../support/shared-task.js';
import { ADMIN } from '../../support/teams.js';
import { passAndSettle, timedSite } from '../../support/timed-site.js';

let clock, site, ada, bo, cy;
beforeAll(async () => {
  ({ clock, site, ada, bo, cy } = await timedSite(ALLOW_LOOPBACK));
});

/** Reading the board waits for its ranking, and a leader is told of with that. */
async function told(task: SharedTask, key: 'title' | 'text' = 'title') {
  await task.board();
  return (await feedOf(task))!.map((item) => item[key]);
}

const leader = (name: string, team: string) => `New leader: "${name}" (${team})`;

describe('a new leader', () => {
  it('is no baseline, tie or private entry, and is no longer named once it is hidden', async () => {
    const task = await SharedTask.create(site, { name: 'test' });
    await task.submit(ADMIN, 'humans', 6, { query: { baseline: true } });
    const first = await task.submit(ada, 'first', 4);
    await task.submit(bo, 'tie', 4);
    const secret = await task.submit(cy, 'secret', 8, { fields: { private: 'true' } });
    expect(await told(task, 'text')).toEqual([
      '"first" (Ada) took the lead in the phase "test", track "main", with 4.00. A baseline ranks higher.',
    ]);

    await task.change(cy, secret, { private: false });
    expect(await told(task)).toEqual([leader('first', 'Ada'), leader('secret', 'Cy')]);
    await task.change(cy, secret, { anonymous: true });
    expect(await told(task)).toEqual([leader('first', 'Ada'), leader('secret', 'Anonymous')]);
    await task.ok(cy, 'POST', `/submissions/${secret.id}/withdrawal`);
    expect(await told(task)).toEqual([leader('first', 'Ada')]);
    await task.ok(ADMIN, 'DELETE', `/submissions/${first.id}?confirm=${first.id}`);
    expect(await told(task)).toEqual([leader('tie', 'Bo')]);
  });

  it('comes from the public part until a reveal, and from the private part after it', async () => {
    const task = new SharedTask(site, undefined, { isUpsideDown: true });
    await task.pushed({ phases: [{ name: 'test', feedback: 'sealed' }] });
    await task.submit(ada, 'lucky', 7);
    await task.submit(bo, 'sound', 2);
    expect(await told(task, 'text')).toEqual([expect.stringMatching(/lucky.* 7.0 on the public/)]);
    await task.reveal();
    await task.reveal();
    expect((await told(task, 'text')).slice(1)).toEqual([
      expect.stringContaining('Reveal 1 of the phase "test"'),
      expect.stringMatching(/sound.* 8.00 on the private/),
    ]);
  });

  it('is not told of while the board is blind or withheld, and is when it is released', async () => {
    const turn = clock.in(1);
    const task = await SharedTask.create(
      site,
      { name: 'test', feedback: 'blind', closes: turn, revealAt: turn },
      { name: 'after', opens: turn },
    );
    const { team } = await task.submit(ada, 'entry', 4);
    // The extension holds the reveal back, so the next phase opens on labels that are sealed.
    await task.ok(ADMIN, 'PUT', `teams/${team.id}/extension?phase=test`, { closes: clock.in(9) });
    await clock.pass(2);
    await task.submit(bo, 'probe', 5);
    expect(await task.board()).toBeNull();
    expect(await told(task)).toEqual([]);
    await task.reveal({ phase: 'test' });
    await task.board({ phase: 'test' });
    expect((await told(task)).slice(1).sort()).toEqual([
      leader('entry', 'Ada'),
      leader('probe', 'Bo'),
    ]);
  });

  it('is not told of again after a correction that it survives', async () => {
    const task = await SharedTask.create(site, { name: 'test' });
    await task.submit(ada, 'entry', 4);
    await task.pushed({ phases: [{ name: 'test', labels: 'A1' }] });
    await task.switchTo(2);
    expect(await told(task)).toEqual([leader('entry', 'Ada'), 'Correction in the phase "test"']);
  });
});

describe('the feed', () => {
  it("keeps users' text as text, and answers 304 until it changes", async () => {
    const task = new SharedTask(site);
    await task.pushed({ title: 'Q&A <b>', phases: [{ name: 'test' }] });
    const name = '</title><a href="x">&amp; ]]> 😀';
    const entry = await task.submit(ada, name, 4);
    expect(await told(task)).toEqual([leader(name, 'Ada')]);
    const { text, headers } = await task.call(undefined, 'GET', 'feed.atom');
    expect(text).not.toMatch(/<b>|<a |]]>/);
    expect(headers.get('content-type')).toBe('application/atom+xml; charset=utf-8');

    const again = async () =>
      (
        await task.call(ada, 'GET', 'feed.atom', undefined, {
          'if-none-match': headers.get('etag'),
        })
      ).status;
    expect(await again()).toBe(304);
    await task.change(ada, entry, { name: 'renamed' });
    expect(await again()).toBe(200);
  });

  it('lists the latest 25 items of news, which push out no leader', async () => {
    const task = await SharedTask.create(site, { name: 'test' });
    await task.submit(ada, 'entry', 4);
    await task.board();
    const titles = Array.from({ length: 26 }, (_, at) => `News ${at}`);
    for (const title of titles) await task.ok(ADMIN, 'POST', 'news', { title, text: 'Text' });
    expect(await told(task)).toEqual([leader('entry', 'Ada'), ...titles.slice(1)]);
  });

  it('tells of a new time or schedule of reveals', async () => {
    const phase = { name: 'test', feedback: 'sealed' } as const;
    const task = await SharedTask.create(site, { ...phase, revealAt: new Date('2100-01-01') });
    const moved = { revealAt: new Date('2100-02-01') };
    for (const reveal of [moved, moved, { revealEvery: 'month' } as const, {}])
      await task.pushed({ phases: [{ ...phase, ...reveal }] });
    expect(await told(task)).toEqual(
      Array(3).fill('The reveal date of the phase "test" has changed'),
    );
    expect(await told(task, 'text')).toEqual(
      [
        'Its reveal date is now 2100-02-01 00:00 UTC. It was 2100-01-01 00:00 UTC.',
        'It has no reveal date any more. It is now revealed each month.',
        'It is no longer revealed on a schedule.',
      ].map((words) => `The phase "test" has new dates. ${words}`),
    );
  });

  it('is not served for a benchmark by invitation, even to its organiser', async () => {
    const task = new SharedTask(site);
    await task.pushed({ visibility: 'invitation', phases: [{ name: 'test' }] });
    for (const caller of [undefined, ADMIN])
      expect((await task.call(caller, 'GET', 'feed.atom')).status).toBe(404);
  });
});

describe('a webhook', () => {
  let receiver: Receiver;
  beforeEach(async () => {
    receiver = await Receiver.create();
  });
  afterEach(() => receiver.stop());

  /** Adds a webhook, and returns a function that gives all its payloads once none is waiting. */
  async function listen({ slug }: SharedTask, events: string[]) {
    const json = { url: receiver.url, benchmark: slug, events };
    const { id } = (await site.call('webhooks', { ...ADMIN, json })).body;
    return async () => {
      await eventually(async () => {
        const { webhooks } = (await site.call('webhooks', ADMIN)).body;
        return webhooks.find((one) => one.id === id).waiting === 0;
      });
      return receiver.posts.map(({ body }) => body);
    };
  }

  it('hears of an entry once, when it is both scored and listed, and of no sealed score', async () => {
    const task = await SharedTask.create(site, { name: 'test', feedback: 'blind' });
    const heard = await listen(task, ['entry.scored']);
    await task.send(ada, 'trial', 1, { query: { dryRun: true } });
    await task.submit(ada, 'open', 4);
    const later = await task.submit(bo, 'later', 5, { fields: { private: 'true' } });
    expect(await heard()).toMatchObject([{ data: { entry: { name: 'open', score: null } } }]);
    await task.ok(undefined, 'GET', `/submissions/${receiver.posts[0].body.data.entry.id}`);

    for (const isPrivate of [false, true, false]) {
      await task.change(bo, later, { private: isPrivate });
      await heard();
    }
    await task.pushed({ phases: [{ name: 'test', feedback: 'blind', labels: 'A1' }] });
    await task.switchTo(2);
    expect((await heard()).map(({ data }) => data.entry.name)).toEqual(['open', 'later']);
  });

  it('hears of a leader three times a day at most, however often its team hides it', async () => {
    const task = await SharedTask.create(site, { name: 'test', feedback: 'sealed' });
    const heard = await listen(task, ['leader.changed']);
    const leaders = async () => {
      await task.board();
      return (await heard()).map(({ data }) => data.entry.name).join(' ');
    };
    await task.submit(ada, 'low', 4);
    await leaders();
    const high = await task.submit(bo, 'high', 8);
    const hideAndShow = async () => {
      for (const isPrivate of [true, false]) {
        await leaders();
        await task.change(bo, high, { private: isPrivate });
      }
    };
    for (let round = 0; round < 4; round++) await hideAndShow();
    expect(await leaders()).toBe('low high low high low high');
    await clock.pass(25);
    for (let round = 0; round < 4; round++) await hideAndShow();
    expect(await leaders()).toBe('low high '.repeat(6).trim());
    // A correction makes another board, on which the count starts again.
    await task.pushed({ phases: [{ name: 'test', feedback: 'sealed', labels: 'A1' }] });
    await task.switchTo(2);
    await hideAndShow();
    expect(await leaders()).toBe('low high '.repeat(7).trim());
  });

  it.each([
    [{ visibility: 'invitation' }, { visibility: 'public' }],
    [{ status: 'draft' }, { status: 'published' }],
  ] as const)('hears nothing that waited while its benchmark took %j', async (hide, show) => {
    const phases = [{ name: 'test' }];
    const task = await SharedTask.create(site, ...phases);
    const heard = await listen(task, ['entry.scored', 'leader.changed']);
    await receiver.stop();
    await task.submit(ada, 'before', 4);
    await task.board();
    await task.pushed({ ...hide, phases });
    await noAttemptRuns(site);
    await receiver.start();
    expect([await heard(), await feedOf(task)]).toEqual([[], null]);

    await task.pushed({ ...show, phases });
    await task.submit(bo, 'after', 2);
    expect((await heard()).map(({ data }) => data.entry.name)).toEqual(['after']);
  });

  it('does not name a team that went anonymous while its events waited', async () => {
    const task = await SharedTask.create(site, { name: 'test' });
    const heard = await listen(task, ['entry.scored', 'leader.changed']);
    await receiver.stop();
    const entry = await task.submit(ada, 'entry', 4);
    await task.board();
    await task.change(ada, entry, { anonymous: true });
    await noAttemptRuns(site);
    await receiver.start();
    const posts = await heard();
    expect(posts.map(({ data }) => data.entry.team)).toEqual(['Anonymous', 'Anonymous']);
    expect(JSON.stringify(posts)).not.toMatch(new RegExp(`Ada|${entry.team.id}`));
  });

  it('hears once of a phase whose dates all passed while the server was down', async () => {
    const [opens, closes] = [clock.in(1), clock.in(2)];
    const phase = { name: 'test', feedback: 'blind', opens, closes, revealAt: closes } as const;
    const task = await SharedTask.create(site, phase);
    const heard = await listen(task, ['phase.opened', 'phase.closed', 'phase.revealed']);
    await clock.downUntil(clock.in(3));
    await task.revealedByClock();
    await heard();
    await clock.downUntil(clock.in(1));
    await passAndSettle(clock, 1);
    expect(await heard()).toMatchObject([
      { type: 'phase.opened', timestamp: opens.toISOString() },
      { type: 'phase.closed', timestamp: closes.toISOString() },
      { type: 'phase.revealed' },
    ]);
  });
});
