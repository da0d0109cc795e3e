// Made e2e/fixtures/broken-promises with release 0.1.0. The README there says how to run it.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';
import type { PhaseSpec } from '../libs/rules/test/world.js';
import { holdout } from './support/processes.js';
import { SharedTask } from './support/shared-task.js';
import { Site } from './support/site.js';
import { ADMIN, newPerson } from './support/teams.js';

const BLIND = { name: 'test', feedback: 'blind' } as const;
const [PAST, FAR, FARTHER] = ['2020', '2098', '2099'].map((year) => new Date(year));

it('writes a site on which release 0.1.0 broke its promises', async () => {
  const site = await Site.create({
    HOLDOUT_SECRET: 'secret-of-a-synthetic-site',
    HOLDOUT_RATE_LIMIT: 'off',
  });
  const [ada, bo] = [await newPerson(site, 'Ada'), await newPerson(site, 'Bo')];
  const begin = async (slug: string, ...phases: PhaseSpec[]) => {
    const task = new SharedTask(site, slug);
    await task.pushed({ phases });
    return task;
  };

  let task = await begin('fired-early', BLIND);
  await task.submit(ada, 'early', 3);
  await task.pushed({ phases: [{ ...BLIND, revealAt: PAST, closes: FARTHER }] });
  await task.revealedByClock();
  await task.submit(bo, 'in time', 6);
  expect(await task.board()).toEqual(['early by Ada']);

  task = await begin('set-early', { ...BLIND, revealAt: FAR, closes: FARTHER });
  await task.submit(ada, 'entry', 3);

  task = await begin('old-version', { name: 'dev' });
  await task.pushed({ phases: [{ name: 'dev', labels: 'B' }, BLIND] });
  await task.submit(ada, 'probe', 6, { query: { phase: 'dev' } });
  await task.rescored('dev');
  expect(await task.board({ phase: 'dev', version: 1 })).toEqual(['probe by Ada']);

  task = await begin('early-baseline', { ...BLIND, revealAt: FAR }, { name: 'after', opens: FAR });
  await task.submit(ADMIN, 'majority', 4, { query: { phase: 'after', baseline: true } });
  expect(await task.board({ phase: 'after' })).toHaveLength(1);

  task = await begin('private-final', BLIND);
  const chosen = await task.submit(ada, 'chosen', 8);
  await task.submit(ada, 'last', 3);
  await task.change(ada, chosen, { final: true });
  expect((await task.change(ada, chosen, { private: true })).body.final).toBe(true);

  task = await begin('revealed-twice', BLIND);
  await task.submit(ada, 'first', 8);
  await task.submit(ada, 'last', 3);
  await task.pushed({ phases: [{ ...BLIND, closes: new Date() }] });
  await task.reveal({ entries: 'all' });
  await task.reveal();
  expect(await task.board({ entries: 'all' })).toEqual(['last by Ada']);

  for (const slug of ['disqualified', 'reinstated']) {
    task = await begin(slug, BLIND);
    const suspect = await task.submit(ada, 'suspect', 8);
    await task.submit(bo, 'rival', 5);
    await task.disqualify(suspect);
    await task.pushed({ phases: [{ ...BLIND, closes: new Date() }] });
    await task.reveal();
    if (slug === 'reinstated') await task.disqualify(suspect, null);
    expect(await task.board()).toEqual(['rival by Bo']);
  }

  task = await begin('anonymous', { name: 'test' });
  await task.submit(ada, 'named', 4);
  await task.submit(ada, 'masked', 8, { fields: { anonymous: 'true' } });
  expect(await task.board()).toEqual([expect.stringMatching(/^masked by Anonymous/)]);

  task = await begin('rolled-back', { name: 'test' });
  await task.pushed({ phases: [{ name: 'test', labels: 'A2' }] });
  expect((await task.switchTo(1)).status).toBe(200);

  task = new SharedTask(site, 'set-under-rules');
  await task.pushed({ status: 'draft', visibility: 'public', phases: [{ name: 'test' }] });
  await task.ok(ADMIN, 'PATCH', 'rules', { status: 'published', visibility: 'invitation' });

  await site.stop();
  const archive = join(repositoryRoot, 'e2e/fixtures/broken-promises/backup.tar');
  const { json } = await holdout(['backup', archive, '--json'], site.env);
  expect(json).toMatchObject({ status: 'written' });
  chmodSync(archive, 0o644);
});
