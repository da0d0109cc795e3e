import type { Clock } from '../../support/clock.js';
import { eventually } from '../../support/processes.js';
import { codesOf, outcome, SharedTask } from '../../support/shared-task.js';
import { ADMIN, type Person } from '../../support/teams.js';
import { timedSite } from '../../support/timed-site.js';

// One benchmark through half a year of monthly reveals. The tests follow each other in time.

const YEAR = new Date().getUTCFullYear() + 1;
const on = (month: number, day = 1, hour = 0) => new Date(Date.UTC(YEAR, month - 1, day, hour));
const iso = (month: number) => on(month).toISOString();

let clock: Clock, task: SharedTask;
let ada: Person, bo: Person, cy: Person;
const sent: Record<string, any> = {};

beforeAll(async () => {
  // The people are made at that time too, since their tokens last a year.
  ({ clock, ada, bo, cy } = await timedSite({}, on(1, 10)));
  task = await SharedTask.create(clock.site, {
    name: 'test',
    feedback: 'sealed',
    revealEvery: 'month',
  });
});

async function send(person: Person, name: string, skill: number, fields = {}) {
  sent[name] = await task.submit(person, name, skill, { fields });
}
const dueOn = (month: number) =>
  eventually(async () => (await task.phase()).reveal.due === iso(month));
const board = (query = '') => task.ok(undefined, 'GET', `leaderboard?${query}`);
const counts = async (query?: string) =>
  (await board(query)).entries.map(({ name, teamReveals }) => `${name} ${teamReveals}`);

it("reveals a month's final entries by itself, and says when", async () => {
  await send(ada, 'a1', 8);
  await send(ada, 'a1-worse', 2);
  await send(bo, 'b1', 5);
  expect(await board()).toMatchObject({
    provisional: true,
    reveals: { count: 0, every: 'month', next: iso(2), asOf: null },
  });
  await clock.setTo(on(2, 1, 1));
  await dueOn(3);
  expect(await task.board()).toEqual(['a1 by Ada', 'b1 by Bo']);
  expect(await board()).toMatchObject({ basis: 'private', reveals: { count: 1, next: iso(3) } });
});

it('lets nobody keep or choose an entry of a period that has been revealed', async () => {
  await send(ada, 'a2', 3);
  for (const name of ['a1', 'a1-worse']) {
    expect(outcome(await task.change(ada, sent[name], { final: true }))).toBe('not-eligible');
  }
});

it("says in a team's list which part each score is of", async () => {
  const { stdout } = await clock.site.cli(ada.token, 'entry', 'list', task.slug);
  expect(stdout).toMatch(/a2 +scored +3\.0 +on the public part; counts\n/);
  expect(stdout).toMatch(/a1 +scored +8\.00 +on the private part\n/);
});

it('makes a reveal that fell due while the server was down, once', async () => {
  await send(cy, 'c2', 6, { anonymousUntil: iso(12) });
  await clock.downUntil(on(5, 20));
  await dueOn(6);
  expect((await board()).reveals).toMatchObject({ count: 2, next: iso(6) });
  await send(bo, 'b5', 9);
  await clock.downUntil(on(5, 21));

  // March and April were empty. Ada's worse entry replaces hers, and Bo keeps his standing.
  expect(await task.board()).toEqual(['c2 by Anonymous', 'b1 by Bo', 'a2 by Ada']);
  expect((await task.phase()).reveal).toMatchObject({
    count: 2,
    past: [
      { number: 1, at: iso(2) },
      { number: 2, at: iso(3) },
    ],
  });
  const actions = (await task.log()).map(({ action }) => action);
  expect(actions.filter((action) => action.includes('reveal'))).toEqual(['revealed', 'revealed']);
});

it('reads the board as of a past reveal, ranked and exported as any other', async () => {
  const past = await board('reveal=1');
  expect(past).toMatchObject({
    total: 2,
    reveals: { count: 2, asOf: { number: 1, at: iso(2) } },
    entries: [
      { name: 'a1', rank: 1, score: { median: 8 }, teamSubmissions: 2, teamReveals: 1 },
      { name: 'b1', rank: 2, score: { median: 5 }, teamSubmissions: 1, teamReveals: 1 },
    ],
  });
  const ranks = ({ entries }) =>
    entries.map(({ name, rank, rankRange }) => [name, rank, rankRange]);
  for (const sort of ['median', 'mean', 'T']) {
    const stored = ranks(await board(`sort=${sort}`));
    expect(stored[0][2]).toHaveLength(2);
    expect(ranks(await board(`reveal=2&sort=${sort}`))).toEqual(stored);
  }
  expect(await task.board({ reveal: 1, search: 'bo' })).toEqual(['b1 by Bo']);
  expect(await task.board({ reveal: 1, entries: 'all' })).toEqual(['a1 by Ada', 'b1 by Bo']);
  expect((await board('entries=all')).filter).toBe(
    'Every revealed entry, not only the final ones.',
  );
  expect((await board('frontier=steps')).filter).toContain('final or not');

  const caption = `As of reveal 1 of 2, which took the entries received up to ${YEAR}-02-01 00:00 UTC.`;
  const printed = async (...flags: string[]) =>
    (await clock.site.cli(undefined, 'board', task.slug, '--reveal', '1', ...flags)).stdout;
  const table = await printed();
  expect(table).toMatch(/Tries +Reveals/);
  expect(table).toContain(`${caption}\nThe next reveal is due at ${YEAR}-06-01 00:00 UTC.`);
  expect(await printed('--format', 'markdown')).toContain(caption);
  const [header, first] = (await printed('--format', 'csv')).split(/\r?\n/);
  expect(header).toMatch(/,team reveals,as of reveal,as of$/);
  expect(first).toMatch(new RegExp(`,1,1,${iso(2)}$`));
});

it.each([
  ['reveal=3', 404, 'has had 2 reveals. Give reveal 1 to 2.'],
  ['reveal=last', 400, 'number of a reveal'],
  ['reveal=1&basis=public', 400, 'Leave out `basis`'],
])('refuses %s', async (query, status, words) => {
  const reply = await task.call(undefined, 'GET', `leaderboard?${query}`);
  expect([reply.status, reply.body.detail]).toEqual([status, expect.stringContaining(words)]);
});

it("counts a team's reveals through renaming and regrouping, but not its anonymous ones", async () => {
  expect(await counts()).toEqual(['c2 null', 'b1 1', 'a2 2']);
  expect((await task.teamOf(cy)).reveals).toEqual([{ phase: 'test', count: 1 }]);
  await task.ok(ada, 'PATCH', 'team', { name: 'Otters' });
  // Cy's anonymous entry of February moves to Bo's team, whose count must not tell of it.
  await task.join(cy, bo);
  expect(await counts('basis=public')).toEqual(['b5 1', 'a1 2', 'c2 null']);
  // The team itself and the organisers get the count with it.
  expect((await task.teamOf(bo)).reveals).toEqual([{ phase: 'test', count: 2 }]);
  const { stdout } = await clock.site.cli(ADMIN.token, 'team', 'list', task.slug);
  expect(stdout).toMatch(/Id +Reveals\nBo +\S+ +2 in test\n/);
  // Ada leaves her entries behind, and brings her count along.
  await task.join(cy, ada);
  await task.join(ada, bo);
  expect(await counts('basis=public')).toEqual(['b5 2', 'a1 2', 'c2 null']);
});

it('takes an entry that is disqualified later off the past boards, and puts it back', async () => {
  await task.disqualify(sent.a1);
  expect((await board('reveal=1')).entries).toMatchObject([{ name: 'b1', rank: 1 }]);
  await task.disqualify(sent.a1, null);
  expect(await task.board({ reveal: 1 })).toEqual(['a1 by Otters', 'b1 by Bo']);
});

it('ends with a last reveal after the deadline and every extension', async () => {
  const phase = { name: 'test', feedback: 'sealed', revealEvery: 'month' } as const;
  await task.pushed({ phases: [{ ...phase, closes: on(5, 30) }] });
  expect((await board()).reveals.next).toBe(on(5, 30).toISOString());
  await task.grant(bo, { closes: on(6, 3) });
  expect((await board()).reveals.next).toBe(on(6, 3).toISOString());
  await clock.setTo(on(6, 4));
  await eventually(async () => (await task.phase()).late);
  expect((await task.phase()).reveal).toMatchObject({ count: 3, due: null });
  expect(await task.board()).toEqual(['b5 by Bo', 'a2 by Otters']);
});

it("marks a late entry in a paper's table", async () => {
  await task.grant(bo, { closes: on(6, 10) });
  await send(bo, 'b6', 9);
  const table = async (...flags: string[]) =>
    (await clock.site.cli(bo.token, 'table', task.slug, sent.b5.id, sent.b6.id, ...flags)).stdout;
  expect(await table()).toMatch(/\nb5 +9\.0\nb6 \(late\) +9\.0\n.*A late entry was sent after/s);
  expect(await table('--format', 'csv')).toMatch(/,late\r?\nb5,.*,false\r?\nb6,.*,true\r?\n/);
});

it("does not tell a team of the anonymous entries of a member's earlier team", async () => {
  const other = await SharedTask.create(clock.site, {
    name: 'test',
    feedback: 'sealed',
    revealEvery: 'month',
  });
  await other.join(cy, ada);
  await other.submit(ada, 'unnamed', 5, { fields: { anonymousUntil: iso(12) } });
  await other.reveal();
  await other.join(cy, bo);
  expect((await other.teamOf(bo)).reveals).toBeUndefined();
  const { teams } = await other.read('teams');
  expect(teams).toMatchObject([
    { name: 'Ada', reveals: [{ count: 1 }] },
    { name: 'Bo', reveals: [{ count: 1 }] },
  ]);
});

it('warns of the eleventh reveal by hand', async () => {
  const worn = await SharedTask.create(clock.site, { name: 'test', feedback: 'sealed' });
  const warnings: string[][] = [];
  for (let number = 1; number <= 11; number++) {
    const entry = await worn.submit(ada, `entry ${number}`, number % 10);
    await worn.change(ada, entry, { final: true });
    warnings.push(codesOf((await worn.reveal()).body.warnings));
  }
  expect(warnings).toEqual([...Array(10).fill([]), ['many-reveals']]);
});
