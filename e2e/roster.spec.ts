import { pets } from './support/pets.js';
import { ADMIN_TOKEN, Site } from './support/site.js';
import { ADMIN, Contest, newPerson } from './support/teams.js';

const PASSWORD = 'a long enough password';
const UNCHANGED = {
  usersCreated: 0,
  teamsCreated: 0,
  membersPlaced: 0,
  membersTransferred: 0,
  membersMoved: 0,
  invitations: [],
};

let site: Site;
beforeAll(async () => {
  site = await Site.create({ HOLDOUT_SIGN_UP: 'open' });
});

async function send(file: string | Buffer, contest?: Contest) {
  const query = contest ? `?benchmark=${contest.slug}` : '';
  const headers = { 'content-type': 'text/csv' };
  const reply = await site.call(`rosters${query}`, {
    token: ADMIN_TOKEN,
    headers,
    body: file as string,
  });
  return reply.body;
}

const csv = (rows: unknown[][]) => ['email,name,team', ...rows.map((row) => row.join())].join('\n');
const admin = async (path: string) => (await site.call(path, ADMIN)).body;
const lineUp = async (contest: Contest) =>
  Object.fromEntries(
    (await contest.teams()).map(({ name, members }) => [
      name,
      members.map((member) => member.name),
    ]),
  );
const redeem = (link: string) =>
  site.call('auth/redeem', { json: { secret: link.split('#')[1], password: PASSWORD } });
const login = (email: string, password = PASSWORD) =>
  site.call('auth/login', { json: { email, password, name: 'laptop' } });

describe('a class of 200', () => {
  it('gets accounts, teams and invitations in one step, which can be repeated', async () => {
    const contest = await Contest.create(site);
    const rows = Array.from({ length: 200 }, (_, n) => [
      `s${n}@example.edu`,
      `Student ${n}`,
      `Team ${n % 50}`,
    ]);
    const first = await send(csv(rows), contest);
    expect(first).toMatchObject({
      rows: 200,
      usersCreated: 200,
      teamsCreated: 50,
      membersPlaced: 200,
      membersTransferred: 0,
      membersMoved: 200,
    });
    expect(first.invitations.map(({ email }) => email)).toEqual(rows.map(([email]) => email));
    expect(new Set(first.invitations.map(({ link }) => link)).size).toBe(200);
    const before = [await contest.teams(), await admin('users?limit=1000')];

    expect(await send(csv(rows), contest)).toEqual({ rows: 200, ...UNCHANGED });
    expect([await contest.teams(), await admin('users?limit=1000')]).toEqual(before);

    expect((await redeem(first.invitations[57].link)).status).toBe(200);
    const { token } = (await login('s57@example.edu')).body;
    expect((await site.submit(token, contest.slug, pets(5))).team.name).toBe('Team 7');
    expect((await lineUp(contest))['Team 7']).toEqual([107, 157, 57, 7].map((n) => `Student ${n}`));
  });

  it('may be sent twice at once, in any order', async () => {
    const rows = Array.from({ length: 30 }, (_, n) => [`twice${n}@example.edu`, 'Student', '']);
    const replies = await Promise.all([send(csv(rows)), send(csv(rows.toReversed()))]);
    expect(replies.map(({ usersCreated }) => usersCreated).sort()).toEqual([0, 30]);
  });
});

describe('a bad roster', () => {
  let contest: Contest;
  beforeAll(async () => {
    contest = await Contest.create(site);
    await contest.ok(ADMIN, 'PATCH', 'rules', { maxTeamSize: 2 });
    await send('email,name\nbarred@example.edu,Barred');
    await site.call('users/barred@example.edu', {
      ...ADMIN,
      method: 'PATCH',
      json: { status: 'suspended' },
    });
  });
  const good = 'email,name,team\none@example.edu,One,Red\n\ntwo@example.edu,Two,Red\n';
  const state = async () => [
    (await admin('users')).total,
    (await admin('audit-log')).total,
    await contest.teams(),
  ];

  it.each([
    ['three.example.edu,Three,Blue', 'bad-email'],
    ['three@example.edu,,Blue', 'bad-name'],
    ['three@example.edu,Three, Jr,Blue', 'ragged-row'],
    ['ONE@example.edu,One,Blue', 'repeated-email'],
    ['three@example.edu,Three,red', 'ambiguous-team'],
    ['three@example.edu,Three,Ｒed.', 'ambiguous-team'],
    ['three@example.edu,Three,#N/A', 'ambiguous-team'],
    ['three@example.edu,Three,Red', 'team-full'],
    ['barred@example.edu,Barred,Blue', 'suspended'],
  ])('changes nothing, and names the line of %s', async (row, code) => {
    const before = await state();
    expect(await send(good + row, contest)).toMatchObject({
      status: 422,
      code: 'invalid-roster',
      problems: [{ code, line: 5 }],
    });
    expect(await state()).toEqual(before);
  });

  it('has all its unreadable rows named at once', async () => {
    const { problems } = await send(`${good}x,X,Blue\ny@example.edu,,Blue`, contest);
    expect(problems.map(({ line }) => line)).toEqual([5, 6]);
  });

  it.each([
    ['', 'empty-file'],
    ['one@example.edu,One,Red', 'missing-column'],
    ['email,name,squad\none@example.edu,One,Red', 'missing-column'],
    ['email,name,team,group\none@example.edu,One,Red,A', 'ambiguous-column'],
    ['PK\x03\x04 xl/', 'binary-file'],
  ])('is explained: %j', async (file, code) => {
    expect((await send(file, contest)).problems).toMatchObject([{ code }]);
  });

  it('is one with teams and no benchmark', async () => {
    expect((await send(good)).problems).toMatchObject([{ code: 'benchmark-required', line: 2 }]);
  });
});

describe('a file as a spreadsheet saves it', () => {
  let contest: Contest;
  beforeAll(async () => {
    contest = await Contest.create(site);
  });
  const table = (id: string, by: string) =>
    `E-Mail${by}Name${by}Group\r\n${id}@example.edu${by}Zoë Šimic${by}Équipe ${id}\r\n`;

  it.each<[string, (id: string) => string | Buffer]>([
    ['semicolons', (id) => `\ufeff${table(id, ';')};;\r\n`],
    ['sep-line', (id) => `sep=;\r\n${table(id, ';')}`],
    ['utf-16', (id) => Buffer.from(`\ufeff${table(id, '\t')}`, 'utf16le')],
    ['windows-1252', (id) => Buffer.from(table(id, ',').replace('Š', '\x8a'), 'latin1')],
    ['decomposed', (id) => table(id, ',').normalize('NFD')],
    ['titled', (id) => `NLP course,,\n,,\n${table(id, ',')}`],
    [
      'pasted',
      (id) =>
        `email,name,team\n mailto:${id.toUpperCase()}@example.edu\u200b,"Zoë\u00a0 Šimic",Équipe ${id} `,
    ],
    [
      'two-names',
      (id) =>
        `Last name,First name,ID,Email address,Groups\nŠimic,Zoë,7,${id}@example.edu,Équipe ${id}`,
    ],
  ])('is read: %s', async (id, file) => {
    expect(await send(file(id), contest)).toMatchObject({
      rows: 1,
      invitations: [{ email: `${id}@example.edu` }],
    });
    expect((await lineUp(contest))[`Équipe ${id}`]).toEqual(['Zoë Šimic']);
  });
});

describe('people who are here already', () => {
  const people = (...names: string[]) => Promise.all(names.map((name) => newPerson(site, name)));
  const place = (contest: Contest, ...pairs) =>
    send(csv(pairs.map(([{ email, name }, team]) => [email, name, team])), contest);

  it('bring the entries of a team that moves whole, and leave those of one that splits', async () => {
    const contest = await Contest.create(site);
    const [ada, bo, cy, di] = await people('Ada', 'Bo', 'Cy', 'Di');
    await contest.ok(ada, 'PATCH', 'team', { name: 'Solo' });
    await contest.unite(cy, di);
    const entries = [];
    for (const { token } of [ada, bo, cy])
      entries.push(await site.submit(token, contest.slug, pets(5)));
    const placed = await place(contest, [ada, 'Red'], [bo, 'Red'], [cy, 'Red'], [di, 'Blue']);
    expect(placed).toMatchObject({ usersCreated: 0, invitations: [] });
    expect(await lineUp(contest)).toEqual({ Red: ['Ada', 'Bo', 'Cy'], Blue: ['Di'], Cy: [] });
    const now = await Promise.all(entries.map(({ id }) => site.final(id)));
    expect(now.map(({ team }) => team.name)).toEqual(['Red', 'Red', 'Cy']);
  });

  it('stay in a team that they renamed, with its entries and alias', async () => {
    const contest = await Contest.create(site);
    const [ada, bo, late] = await people('Ada', 'Bo', 'Late');
    await place(contest, [ada, 'Red'], [bo, 'Red']);
    const { team } = await contest.ok(ada, 'PATCH', 'team', { name: 'Otters', alias: 'Heron' });
    expect(await place(contest, [ada, 'Red'], [bo, 'Red'])).toMatchObject(UNCHANGED);
    expect(await contest.teams()).toMatchObject([{ ...team, name: 'Red' }]);
    await place(contest, [late, 'RED']);
    expect(await lineUp(contest)).toEqual({ Red: ['Ada', 'Bo', 'Late'] });
  });

  it('can swap between full teams', async () => {
    const contest = await Contest.create(site);
    await contest.ok(ADMIN, 'PATCH', 'rules', { maxTeamSize: 1, teamsLocked: true });
    const [ada, bo] = await people('Ada', 'Bo');
    await place(contest, [ada, 'Red'], [bo, 'Blue']);
    expect(await place(contest, [ada, 'Blue'], [bo, 'Red'])).toMatchObject({
      membersPlaced: 0,
      membersTransferred: 2,
      membersMoved: 2,
    });
    expect(await lineUp(contest)).toEqual({ Red: ['Bo'], Blue: ['Ada'] });
  });

  it('get no place in a team by having signed up with an address that they never proved', async () => {
    const contest = await Contest.create(site);
    const account = {
      email: 'claimed@example.edu',
      name: 'Claimed',
      password: 'the password of another',
    };
    await site.call('auth/sign-up', { json: account });
    const { token } = (await login(account.email, account.password)).body;
    expect((await site.call('me', { token })).status).toBe(200);
    const { invitations } = await place(contest, [account, 'Red']);
    expect((await site.call('me', { token })).status).toBe(401);
    expect((await login(account.email, account.password)).status).toBe(401);
    await redeem(invitations[0].link);
    expect((await contest.teamOf((await login(account.email)).body)).name).toBe('Red');
    expect(await place(contest, [account, 'Red'])).toMatchObject(UNCHANGED);
  });
});
