import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';
import { Clock } from '../support/clock.js';
import { expectToGoOn, replay } from '../support/populated-site.js';
import { holdout, temporaryFolder } from '../support/processes.js';
import { ALLOW_LOOPBACK, Receiver } from '../support/receiver.js';
import { copyEmptyDatabase } from '../support/services.js';
import { expectToFinish } from '../support/site-history.js';

const FIXTURES = join(repositoryRoot, 'e2e/fixtures/upgrades');

let receiver: Receiver | undefined;
afterEach(() => receiver?.stop());

it.each(readdirSync(FIXTURES))('opens a site of version %s, and goes on', async (version) => {
  const record = JSON.parse(readFileSync(join(FIXTURES, version, 'site.json'), 'utf8'));
  const env = { HOLDOUT_DATA: temporaryFolder(), HOLDOUT_SECRET: record.secret };
  copyEmptyDatabase(env.HOLDOUT_DATA);
  const restored = await holdout(['restore', join(FIXTURES, version, 'backup.tar'), '--json'], env);
  expect(restored.json).toMatchObject({ status: 'restored', holdout: version });

  const { unfinished } = record;
  receiver = unfinished && (await Receiver.create(unfinished.webhook.port));
  const settings = { ...env, ...ALLOW_LOOPBACK, HOLDOUT_ADMIN_TOKEN: undefined };
  const clock = await Clock.withSite(settings, unfinished && new Date(unfinished.at));
  const { site } = clock;
  // Fields may have been added since. No value may differ, and no list in its length.
  expect(await replay(site, record.replies)).toMatchObject(record.replies);
  // Test sets and results that were stored without digits have them all the same.
  const { precision } = await site.board('mixed');
  expect(precision.tasks['language-modelling'].metrics['bits-per-byte']).toEqual({ decimals: 3 });
  await expectToGoOn(site, record);
  if (unfinished) await expectToFinish(clock, receiver!, unfinished);
});
