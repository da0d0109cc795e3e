// `npm run fixture` runs this under Jest, whose helpers it shares with the end-to-end tests.
import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';
import { populate } from './support/populated-site.js';
import { holdout } from './support/processes.js';
import { Site } from './support/site.js';

const manifest = JSON.parse(readFileSync(join(repositoryRoot, 'package.json'), 'utf8'));

it(`writes the upgrade fixture of version ${manifest.version}`, async () => {
  const folder = join(repositoryRoot, 'e2e/fixtures/upgrades', manifest.version);
  if (existsSync(folder)) {
    throw new Error(
      `${folder} exists, and a released fixture is never made again. Raise the version in ` +
        'package.json or, if this version has not been released, delete the folder.',
    );
  }
  const site = await Site.create({ HOLDOUT_SECRET: 'secret-of-a-synthetic-site' });
  const record = await populate(site);
  await site.stop();

  const archive = join(folder, 'backup.tar');
  mkdirSync(folder, { recursive: true });
  const { json } = await holdout(['backup', archive, '--json'], site.env);
  expect(json).toMatchObject({ status: 'written' });
  expect(json.bytes).toBeLessThan(300_000);
  chmodSync(archive, 0o644);
  const served = { secret: site.env.HOLDOUT_SECRET, ...record };
  writeFileSync(join(folder, 'site.json'), `${JSON.stringify(served, null, 1)}\n`);
});
