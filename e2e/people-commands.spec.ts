import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf } from './support/files.js';
import { pets, pushPets } from './support/pets.js';
import { holdout, temporaryFolder } from './support/processes.js';
import { ADMIN_TOKEN, Site } from './support/site.js';

const PASSWORD = 'a long enough password';

let site: Site;
beforeAll(async () => {
  site = await Site.create();
  await pushPets(site, 'course');
});

const admin = async (...args: string[]) => (await site.cli(ADMIN_TOKEN, ...args, '--json')).json;

/** A user with a config folder of their own, who gives their password on standard input. */
function person(env = {}) {
  const XDG_CONFIG_HOME = temporaryFolder();
  const run = async (...args: string[]) =>
    (await holdout([...args, '--json'], { XDG_CONFIG_HOME, ...env }, undefined, `${PASSWORD}\n`))
      .json;
  return Object.assign(run, { file: join(XDG_CONFIG_HOME, 'holdout/logins.json') });
}

it('signs up, is approved, logs in, manages tokens and logs out', async () => {
  const me = person({ HOLDOUT_URL: site.url });
  const login = () => me('login', '--email', 'one@example.org');
  await me('account', 'sign-up', 'one@example.org', '--name', 'One');
  expect((await login()).code).toBe('approval-pending');
  expect((await admin('user', 'list', '--status', 'pending')).users).toMatchObject([
    { name: 'One' },
  ]);
  await admin('user', 'approve', 'one@example.org');

  expect((await login()).user.name).toBe('One');
  expect(statSync(me.file).mode & 0o777).toBe(0o600);
  const made = await me('token', 'create', 'cluster', '--days', '2');
  expect((await me('token', 'list')).tokens).toHaveLength(2);
  await me('token', 'revoke', made.id);
  expect((await site.call('me', { token: made.token })).status).toBe(401);

  const [{ token }] = JSON.parse(readFileSync(me.file, 'utf8'));
  await me('logout');
  expect(readFileSync(me.file, 'utf8')).not.toContain(token);
  expect((await site.call('me', { token })).status).toBe(401);
});

it('sends a kept token only to the site that it is for', async () => {
  const XDG_CONFIG_HOME = temporaryFolder();
  await holdout(['login', '--url', site.url], { XDG_CONFIG_HOME }, undefined, await site.user());
  const show = async (env = {}) =>
    (await holdout(['account', 'show', '--json'], { XDG_CONFIG_HOME, ...env })).json;
  expect((await show()).name).toBe('Test team');
  const otherName = site.url.replace('127.0.0.1', 'localhost');
  expect((await show({ HOLDOUT_URL: otherName })).code).toBe('token-required');
});

it('takes a class from its roster to a first submission', async () => {
  const files = folderOf({
    'bad.csv': 'email,name,team\nnot an address,Two,Blue\n',
    'roster.csv': 'email,name,team\ntwo@example.org,Two,Blue\nthree@example.org,Three,Red\n',
    'terms.txt': 'No hand labelling of the test set.',
    ...pets(7),
  });
  const importRoster = (name: string) =>
    admin('user', 'import', join(files, name), '--benchmark', 'course');
  expect((await importRoster('bad.csv')).problems).toMatchObject([
    { file: join(files, 'bad.csv'), line: 2 },
  ]);
  const { invitations } = await importRoster('roster.csv');
  const [student, assistant] = [person(), person()];
  for (const [at, who] of [student, assistant].entries()) {
    await who('account', 'redeem', invitations[at].link);
    await who('login', '--url', site.url, '--email', invitations[at].email);
  }
  await admin('benchmark', 'organisers', 'course', '--add', 'three@example.org');
  const rules = ['--max-team-size', '2', '--terms', join(files, 'terms.txt')];
  const { terms } = await assistant('benchmark', 'rules', 'course', ...rules);

  const submit = () => student('submit', 'course', join(files, 'pets.tsv'), '--name', 'first');
  expect((await submit()).code).toBe('terms-required');
  await student('terms', 'course', '--accept', terms.version);
  await student('team', 'set', 'course', '--alias', 'Anonymous');
  expect(await submit()).toMatchObject({ status: 'scored', team: { name: 'Blue' } });
  expect((await site.board('course')).entries[0].team.name).toBe('Anonymous');

  const { code } = await student('team', 'invite', 'course');
  expect((await assistant('team', 'join', 'course', code)).team.members).toHaveLength(2);
  expect((await assistant('team', 'list', 'course')).total).toBe(1);
  const { events } = await assistant('audit-log', 'course', '--limit', '1');
  expect(events).toMatchObject([{ action: 'rules-changed', actor: { name: 'Three' } }]);
  expect((await admin('audit-log', 'course', '--benchmark', 'other')).code).toBe('usage');
});

it("lets a locked-out admin back in from the server's command line", async () => {
  await site.call('auth/sign-out', { token: ADMIN_TOKEN, method: 'POST' });
  expect((await admin('user', 'list')).code).toBe('invalid-token');
  await site.stop();
  const { token } = (await holdout(['user', 'recover', '--json'], site.env)).json;
  await site.start();
  const { events } = (await site.call('audit-log', { token })).body;
  expect(events[0]).toMatchObject({
    action: 'admin-recovered',
    actor: null,
    user: { name: 'Admin' },
  });
});
