import { pets } from './support/pets.js';
import { eventually } from './support/processes.js';
import { ADMIN_TOKEN, Site } from './support/site.js';
import { ADMIN, Contest, newPerson, type Person } from './support/teams.js';

let site: Site;
// A team belongs to one benchmark, so each test makes its own benchmark to start with no teams.
let ada: Person, bo: Person, cy: Person, di: Person;
beforeAll(async () => {
  site = await Site.create({ HOLDOUT_RATE_LIMIT: 'off' });
  [ada, bo, cy, di] = await Promise.all(
    ['Ada', 'Bo', 'Cy', 'Di'].map((name) => newPerson(site, name)),
  );
});

const upload = ({ slug }: Contest, { token }: Person, options = {}) =>
  site.upload(token, slug, pets(5), options);
const submit = ({ slug }: Contest, { token }: Person, right = 5, options = {}) =>
  site.submit(token, slug, pets(right), options);
const names = (team) => team.members.map(({ name }) => name);
const outcome = ({ status, body }) => (status < 300 ? 'ok' : body.code);
const count = (replies, wanted) => replies.filter((reply) => outcome(reply) === wanted).length;
const ranking = async ({ slug }: Contest) =>
  (await site.board(slug)).entries.map(({ rank, team, score }) => [rank, team.name, score.median]);

describe("a team's quota", () => {
  const twoInAll = () => Contest.create(site, { quota: { total: 2 } });
  const tries = async (contest: Contest, ...people: Person[]) => {
    const outcomes = [];
    for (const person of people) outcomes.push(outcome(await upload(contest, person)));
    return outcomes;
  };
  const SPENT = 'quota-exceeded';

  it('admits exactly 2 of 40 parallel uploads by its members', async () => {
    const contest = await twoInAll();
    const members = [ada, bo, cy, di];
    await contest.unite(ada, bo, cy, di);
    const replies = await Promise.all(
      Array.from({ length: 40 }, (_, n) => upload(contest, members[n % 4])),
    );
    expect([count(replies, 'ok'), count(replies, SPENT)]).toEqual([2, 38]);
  });

  it('is spent once by a repeated Idempotency-Key, which still answers after leaving', async () => {
    const contest = await twoInAll();
    await contest.unite(ada, bo);
    const keyed = { headers: { 'idempotency-key': 'k' }, fields: { private: 'true' } };
    const replies = await Promise.all(Array.from({ length: 10 }, () => upload(contest, bo, keyed)));
    expect(await tries(contest, ada, ada)).toEqual(['ok', SPENT]);
    await contest.ok(bo, 'POST', 'team/leave');
    replies.push(await upload(contest, bo, keyed));
    expect(count(replies, 'ok')).toBe(11);
    expect(new Set(replies.map(({ body }) => body.id)).size).toBe(1);
  });

  it('is not reset by joining', async () => {
    const contest = await twoInAll();
    expect(await tries(contest, ada, bo)).toEqual(['ok', 'ok']);
    await contest.unite(ada, bo, cy);
    expect(await tries(contest, ada, bo, cy)).toEqual([SPENT, SPENT, SPENT]);
  });

  it('is not reset by leaving, being removed, or moving on to a fresh team', async () => {
    const contest = await twoInAll();
    const team = await contest.unite(ada, bo, cy);
    expect(await tries(contest, ada, ada)).toEqual(['ok', 'ok']);
    await contest.ok(bo, 'POST', 'team/leave');
    await contest.ok(ADMIN, 'DELETE', `teams/${team.id}/members/${cy.id}`);
    expect(await tries(contest, ada, bo, cy)).toEqual([SPENT, SPENT, SPENT]);
    await contest.unite(di, bo);
    expect(await tries(contest, bo, di)).toEqual([SPENT, SPENT]);
  });

  it('counts once what reunited members spent together', async () => {
    const contest = await twoInAll();
    await contest.unite(ada, bo);
    expect(await tries(contest, ada)).toEqual(['ok']);
    await contest.ok(bo, 'POST', 'team/leave');
    await contest.unite(ada, bo);
    expect(await tries(contest, bo, ada)).toEqual(['ok', SPENT]);
  });

  it('is not reset by a merge', async () => {
    const contest = await twoInAll();
    const [first, second] = [await contest.unite(ada, bo), await contest.unite(cy, di)];
    expect(await tries(contest, ada, cy)).toEqual(['ok', 'ok']);
    await contest.ok(ADMIN, 'POST', `teams/${first.id}/merge`, { into: second.id });
    expect(await tries(contest, ada, bo, cy, di)).toEqual([SPENT, SPENT, SPENT, SPENT]);
  });

  it('gives no person more than the quota while teams change during uploads', async () => {
    const contest = await Contest.create(site, { quota: { total: 3 } });
    const people = [ada, bo, cy, di];
    const [first, second] = [await contest.unite(ada, bo), await contest.unite(cy, di)];
    const uploads = people.map(async (person) => {
      const replies = [];
      for (let round = 0; round < 4; round++)
        replies.push(...(await Promise.all([upload(contest, person), upload(contest, person)])));
      return replies;
    });
    const changes = [
      contest.call(ADMIN, 'POST', `teams/${first.id}/merge`, { into: second.id }),
      contest.call(ADMIN, 'POST', `teams/${second.id}/merge`, { into: first.id }),
      contest.call(ADMIN, 'DELETE', `teams/${second.id}/members/${di.id}`),
    ];
    const wanderings = people.map(async (person, at) => {
      for (const step of [1, 2, 3]) {
        const left = await contest.call(person, 'POST', 'team/leave');
        const code = await contest.codeOf(people[(at + step) % 4]);
        const joined = await contest.call(person, 'POST', 'team/join', { code });
        expect(['ok', 'already-alone']).toContain(outcome(left));
        expect(['ok', 'invalid-code']).toContain(outcome(joined));
      }
    });
    const [sent, changed] = await Promise.all([
      Promise.all(uploads),
      Promise.all(changes),
      ...wanderings,
    ]);
    expect(count(changed, 'ok') + count(changed, 'not-found')).toBe(3);
    for (const replies of sent) {
      expect(count(replies, 'ok') + count(replies, SPENT)).toBe(8);
      expect(count(replies, 'ok')).toBeLessThanOrEqual(3);
    }
    const admitted = sent.flat().filter(({ status }) => status === 202);
    expect(admitted.length).toBeGreaterThanOrEqual(3);
    for (const { body } of admitted) expect((await site.final(body.id)).status).toBe('scored');
    expect(site.output).not.toMatch(/deadlock|request failed/);
  });
});

describe('membership', () => {
  it('is of one team in each benchmark, also when joining two at once', async () => {
    const [contest, other] = [await Contest.create(site), await Contest.create(site)];
    await other.unite(di, cy);
    const codes = [await contest.codeOf(ada), await contest.codeOf(bo)];
    const replies = await Promise.all([
      ...codes.map((code) => contest.call(cy, 'POST', 'team/join', { code })),
      upload(contest, cy),
    ]);
    expect(count(replies, 'ok')).toBe(3);
    expect((await contest.teams()).flatMap(names).sort()).toEqual(['Ada', 'Bo', 'Cy']);
    expect(names(await other.teamOf(cy))).toEqual(['Cy', 'Di']);
    expect(outcome(await other.call(bo, 'POST', 'team/join', { code: codes[0] }))).toBe(
      'invalid-code',
    );
  });

  it('cannot be had with a code that was replaced, or that a former member knows', async () => {
    const contest = await Contest.create(site);
    const [replaced, code] = [await contest.codeOf(ada), await contest.codeOf(ada)];
    const join = async (code: string) =>
      outcome(await contest.call(bo, 'POST', 'team/join', { code }));
    expect([await join(replaced), await join(code)]).toEqual(['invalid-code', 'ok']);
    await contest.ok(ADMIN, 'DELETE', `teams/${(await contest.teamOf(bo)).id}/members/${bo.id}`);
    expect(await join(code)).toBe('invalid-code');
  });

  it("shows a former member what they sent, and nothing else that is the team's", async () => {
    const contest = await Contest.create(site);
    await contest.unite(ada, bo);
    const hidden = { fields: { private: 'true' } };
    const [hers, his] = [
      await submit(contest, ada, 5, hidden),
      await submit(contest, bo, 5, hidden),
    ];
    await contest.ok(bo, 'POST', 'team/leave');
    await contest.ok(ada, 'PATCH', 'team', { name: 'New name', alias: 'Heron' });
    expect((await site.final(hers.id, bo.token)).code).toBe('not-found');
    expect(await site.final(his.id, bo.token)).toMatchObject({ team: { name: 'Heron' } });

    await submit(contest, ada, 6, hidden);
    const alone = await submit(contest, bo, 7);
    const list = await contest.ok(bo, 'GET', 'submissions');
    const shown = [await site.final(alone.id, bo.token), await site.final(his.id, bo.token)];
    expect(list).toEqual({ total: 2, submissions: shown });
    expect(shown.map(({ formerTeam }) => formerTeam)).toEqual([undefined, true]);
    expect(JSON.stringify(list)).not.toContain('New name');
    const { stdout } = await site.cli(bo.token, 'entry', 'list', contest.slug);
    expect(stdout).toMatch(new RegExp(`${his.id}.*sent for a team that you have left`));
  });

  it('stops at the largest size, however many join at once', async () => {
    const contest = await Contest.create(site);
    await contest.ok(ADMIN, 'PATCH', 'rules', { maxTeamSize: 2 });
    const code = await contest.codeOf(ada);
    const people = [bo, cy, di];
    for (const person of people) await submit(contest, person);
    const replies = await Promise.all(
      people.map((person) => contest.call(person, 'POST', 'team/join', { code })),
    );
    expect([count(replies, 'ok'), count(replies, 'team-full')]).toEqual([1, 2]);
    const teams = await contest.teams();
    expect(teams.map((team) => team.members.length)).toEqual([2, 1, 1]);
    const merged = await contest.call(ADMIN, 'POST', `teams/${teams[1].id}/merge`, {
      into: teams[0].id,
    });
    expect(outcome(merged)).toBe('team-full');
    expect(await contest.teams()).toEqual(teams);
  });

  it('is changed only by organisers while teams are locked', async () => {
    const contest = await Contest.create(site);
    const team = await contest.unite(ada, bo);
    const code = await contest.codeOf(ada);
    await contest.ok(ADMIN, 'PATCH', 'rules', { teamsLocked: true });
    const refused = await Promise.all([
      contest.call(cy, 'POST', 'team/join', { code }),
      contest.call(bo, 'POST', 'team/leave'),
      contest.call(ada, 'POST', 'team/code'),
      contest.call(ada, 'PATCH', 'team', { name: 'Other' }),
    ]);
    expect(count(refused, 'teams-locked')).toBe(4);
    await contest.ok(ada, 'PATCH', 'team', { alias: 'Heron' });
    const alone = (await submit(contest, di)).team;
    const merged = await contest.ok(ADMIN, 'POST', `teams/${alone.id}/merge`, { into: team.id });
    expect(names(merged)).toEqual(['Ada', 'Bo', 'Di']);
    await contest.ok(ADMIN, 'PATCH', 'rules', { teamsLocked: false });
    await contest.ok(cy, 'POST', 'team/join', { code });
  });
});

describe('terms', () => {
  it('are accepted by each who submits, on record, and anew when they change', async () => {
    const contest = await Contest.create(site);
    await contest.unite(ada, bo);
    const set = async (terms) =>
      (await contest.ok(ADMIN, 'PATCH', 'rules', { terms })).terms?.version;
    const accept = async (version) =>
      outcome(await contest.call(ada, 'POST', 'acceptances', { version }));
    const tries = async (person) => outcome(await upload(contest, person));

    const first = await set('No training on the test set.');
    expect(await tries(ada)).toBe('terms-required');
    expect([await accept(first), await accept(first)]).toEqual(['ok', 'ok']);
    expect([await tries(ada), await tries(bo)]).toEqual(['ok', 'terms-required']);

    const second = await set('No training on the test set. Publish your code.');
    expect((await contest.ok(ada, 'GET', 'rules')).terms.acceptedAt).toBeNull();
    expect([await tries(ada), await accept(first)]).toEqual(['terms-required', 'terms-changed']);
    expect([await accept(second), await tries(ada)]).toEqual(['ok', 'ok']);

    const user = { id: ada.id, name: 'Ada', email: ada.email };
    const { acceptedAt } = (await contest.ok(ada, 'GET', 'rules')).terms;
    expect((await contest.ok(ADMIN, 'GET', 'acceptances')).acceptances).toEqual([
      { user, version: first, at: expect.any(String) },
      { user, version: second, at: acceptedAt },
    ]);
    expect((await contest.ok(ADMIN, 'GET', 'audit-log')).events).toContainEqual(
      expect.objectContaining({
        details: { terms: 'No training on the test set.', termsVersion: first },
      }),
    );
    await set(null);
    expect(await tries(bo)).toBe('ok');
  });
});

describe('the public face of a team', () => {
  /** What the public can read: the board, each export, two entries and their comparison. */
  async function publicTexts({ slug }: Contest, a: string, b: string) {
    const board = `benchmarks/${slug}/leaderboard`;
    const formats = ['csv', 'markdown', 'latex', 'html', 'json'];
    const paths = [board, ...formats.map((format) => `${board}/export?format=${format}`)];
    const replies = await Promise.all(
      [...paths, `submissions/${a}`, `compare?a=${a}&b=${b}`].map((path) => site.call(path)),
    );
    expect(count(replies, 'ok')).toBe(replies.length);
    return replies.map(({ text }) => text);
  }

  it('is its alias everywhere', async () => {
    const contest = await Contest.create(site);
    await contest.ok(ada, 'PATCH', 'team', { name: 'Quillon Lab' });
    const [entry, rival] = [await submit(contest, ada, 9), await submit(contest, bo, 4)];
    await contest.ok(ada, 'PATCH', 'team', { alias: 'Heron' });
    const texts = await publicTexts(contest, entry.id, rival.id);
    expect(texts.join()).not.toMatch(/Quillon|Ada/);
    for (const text of texts.slice(0, -1)) expect(text).toContain('Heron');
    expect((await site.final(entry.id, bo.token)).team.name).toBe('Heron');
    expect((await site.final(entry.id, ada.token)).team.name).toBe('Quillon Lab');
    await contest.ok(ada, 'PATCH', 'team', { alias: null });
    expect((await ranking(contest))[0][1]).toBe('Quillon Lab');
  });

  it("cannot be another team's, in any case of letters", async () => {
    const contest = await Contest.create(site);
    await contest.ok(ada, 'PATCH', 'team', { name: 'Quillon Lab', alias: 'Heron' });
    await contest.ok(bo, 'PATCH', 'team', { name: 'Otters' });
    const set = async (change) => outcome(await contest.call(cy, 'PATCH', 'team', change));
    for (const taken of ['heron', 'OTTERS']) {
      expect([await set({ name: taken }), await set({ alias: taken })]).toEqual([
        'name-taken',
        'name-taken',
      ]);
    }
    expect(await set({ alias: 'Quillon Lab' })).toBe('ok');
  });

  it('is one row after a merge, and the board is ranked anew', async () => {
    const contest = await Contest.create(site);
    const [best, next] = [await submit(contest, ada, 9), await submit(contest, bo, 7)];
    await submit(contest, cy, 5);
    await eventually(async () => (await ranking(contest)).length === 3);
    await contest.ok(ADMIN, 'POST', `teams/${best.team.id}/merge`, { into: next.team.id });
    await eventually(async () => (await ranking(contest)).length === 2);
    expect(await ranking(contest)).toEqual([
      [1, 'Bo', 90],
      [2, 'Cy', 50],
    ]);
  });

  it('keeps its place and loses the name when its user is erased', async () => {
    const contest = await Contest.create(site);
    const [alone, founder] = [await newPerson(site, 'Zenobia'), await newPerson(site, 'Xerxes')];
    await contest.unite(founder, bo);
    const [entry, rival] = [await submit(contest, alone, 9), await submit(contest, founder, 7)];
    await eventually(async () => (await ranking(contest)).length === 2);
    const { entries } = await site.board(contest.slug);
    for (const { id } of [alone, founder]) {
      expect(
        (await site.call(`users/${id}`, { token: ADMIN_TOKEN, method: 'DELETE' })).status,
      ).toBe(200);
    }
    expect((await site.board(contest.slug)).entries).toEqual(
      entries.map((row) => ({ ...row, team: { ...row.team, name: 'Erased user' } })),
    );
    const seenByAdmin = [
      await contest.teams(),
      (await site.call('audit-log?limit=1000', ADMIN)).body,
    ];
    const texts = [
      ...(await publicTexts(contest, entry.id, rival.id)),
      JSON.stringify(seenByAdmin),
    ];
    expect(texts.join()).not.toMatch(/Zenobia|Xerxes/);
    expect((await submit(contest, bo)).team.id).toBe(rival.team.id);
  });
});

it("tells another benchmark's organiser no name behind an id that they put in their log", async () => {
  const [theirs, own] = [await Contest.create(site), await Contest.create(site)];
  const [author, member] = [await newPerson(site, 'Quentin'), await newPerson(site, 'Wanda')];
  await theirs.ok(author, 'PATCH', 'team', { name: 'Acme Labs', alias: 'Heron' });
  const draft = await submit(theirs, author, 5, { fields: { name: 'Skunk', private: 'true' } });

  await own.ok(ADMIN, 'PUT', `organisers/${cy.id}`);
  const { id } = await submit(own, member);
  const reason = `See ${author.id} ${draft.id} "team":"${draft.team.id}" \\u0000`;
  const json = { reason };
  await site.call(`submissions/${id}/disqualification`, { token: cy.token, method: 'PUT', json });
  const found = async (search: string) =>
    (await own.ok(cy, 'GET', `audit-log?search=${search}`)).events.map(({ details }) => details);
  expect(await found('wanda')).toMatchObject([{ reason, teamName: 'Wanda' }]);
  for (const search of ['acme', 'skunk', 'quentin']) expect(await found(search)).toEqual([]);
});
