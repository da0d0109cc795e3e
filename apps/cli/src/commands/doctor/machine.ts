import { existsSync } from 'node:fs';
import { access, constants, stat, statfs } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Config } from '@holdout/backend';
import { failure, ok, skipped, warning, type Examination, type Verdict } from './examination.js';

const GIB = 1024 ** 3;

export function nodeVersion(): Verdict {
  const [major, minor] = process.versions.node.split('.').map(Number);
  const found = `Node.js ${process.versions.node}.`;
  return major > 20 || (major === 20 && minor >= 19)
    ? ok(found)
    : failure(found, 'Install Node.js 20.19 or later.');
}

export async function checkDataFolder(exam: Examination, config: Config): Promise<void> {
  const { dataFolder } = config;
  let nearest = dataFolder;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  await exam.check(
    'data-folder',
    async () => {
      if (!(await stat(nearest)).isDirectory()) throw new Error(`${nearest} is not a folder`);
      await access(nearest, constants.W_OK);
      if (nearest === dataFolder) return ok(`${dataFolder} can be written.`);
      const fix = 'The first start makes it. If the site has run before, set HOLDOUT_DATA.';
      return warning(`${dataFolder} does not exist.`, fix);
    },
    "Set HOLDOUT_DATA to a folder that the server's user can write.",
  );
  await exam.check('free-space', () => freeSpace(nearest, config));
  if (nearest === dataFolder) await exam.check('modes', () => modes(dataFolder));
}

async function freeSpace(folder: string, { limits }: Config): Promise<Verdict> {
  const { bavail, bsize } = await statfs(folder);
  const free = bavail * bsize;
  const found = `${(free / GIB).toFixed(1)} GiB are free`;
  const fix = 'Free some space, or move HOLDOUT_DATA.';
  if (free < limits.uploadBytes) return failure(`${found}, less than one upload may take.`, fix);
  return free < 10 * limits.uploadBytes
    ? warning(`${found}, less than ten uploads may take.`, fix)
    : ok(`${found}.`);
}

async function modes(dataFolder: string): Promise<Verdict> {
  if (process.platform === 'win32') return skipped('Windows has no file modes.');
  const open: string[] = [];
  for (const name of ['', 'secret', 'admin-token']) {
    const path = join(dataFolder, name);
    if (existsSync(path) && (await stat(path)).mode & 0o077) open.push(path);
  }
  return open.length === 0
    ? ok('Only its owner can read the data folder.')
    : warning(`Other users have access to ${open.join(', ')}.`, 'Run `chmod go-rwx` on each.');
}
