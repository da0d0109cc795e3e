// `npm run fixture` runs this under Jest, whose helpers it shares with the end-to-end tests.
import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { hasSandbox, repositoryRoot } from '@holdout/testing';
import { holdout, temporaryFolder } from './support/processes.js';
import { liveThrough } from './support/site-history.js';

const manifest = JSON.parse(readFileSync(join(repositoryRoot, 'package.json'), 'utf8'));

/** The tables of which a backup has no row. */
function emptyTables(archive: string) {
  const tar = (...args: string[]) => execFileSync('tar', args, { encoding: 'utf8' });
  const { tables } = JSON.parse(tar('-xOf', archive, 'manifest.json'));
  const members = tar('-tf', archive);
  return tables.map(({ name }) => name).filter((name) => !members.includes(`tables/${name}/`));
}

it(`writes the upgrade fixture of version ${manifest.version}`, async () => {
  const folder = join(repositoryRoot, 'e2e/fixtures/upgrades', manifest.version);
  if (existsSync(folder)) {
    throw new Error(
      `${folder} exists, and a released fixture is never made again. Raise the version in ` +
        'package.json or, if this version has not been released, delete the folder.',
    );
  }
  if (!hasSandbox) throw new Error('The fixture holds a scoring program, so it needs a sandbox.');
  const { env, record } = await liveThrough({ HOLDOUT_SECRET: 'secret-of-a-synthetic-site' });

  const archive = join(temporaryFolder(), 'backup.tar');
  const { json } = await holdout(['backup', archive, '--json'], env);
  expect(json).toMatchObject({ status: 'written' });
  expect(json.bytes).toBeLessThan(300_000);
  // A new table needs rows in site-history.ts, or no test would carry them through an upgrade.
  expect(emptyTables(archive)).toEqual([]);

  mkdirSync(folder, { recursive: true });
  chmodSync(archive, 0o644);
  copyFileSync(archive, join(folder, 'backup.tar'));
  const served = { secret: env.HOLDOUT_SECRET, ...record };
  writeFileSync(join(folder, 'site.json'), `${JSON.stringify(served, null, 1)}\n`);
}, 600_000);
