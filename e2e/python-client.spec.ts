import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';
import { startForwardProxy } from './support/forward-proxy.js';
import { Child, temporaryFolder, type Env } from './support/processes.js';
import { ADMIN_TOKEN, Site } from './support/site.js';

const { CI, PATH } = process.env;
const GIVEN = process.env.HOLDOUT_TEST_PYTHON;
const PYTHON = GIVEN ?? 'python3';
const hasPython = () =>
  spawnSync(PYTHON, ['-c', 'import ensurepip, numpy, pandas, pytest']).status === 0;
const itWithPython = GIVEN || CI || hasPython() ? it : it.skip;

async function run(command: string, args: string[], env: Env = {}) {
  const child = new Child(command, args, { env: { PATH, PYTHONDONTWRITEBYTECODE: '1', ...env } });
  if ((await child.exit) !== 0) throw new Error(child.stdout + child.stderr);
  return child.stdout.trim();
}

itWithPython(
  'installs the client from the site with pip, and passes python/tests with that copy',
  async () => {
    const [site, venv] = [await Site.create(), temporaryFolder()];
    await run(PYTHON, ['-m', 'venv', venv]);
    const index = ['--index-url', `${site.url}/python/simple/`];
    await run(join(venv, 'bin/pip'), ['install', ...index, 'holdout-client'], {
      PIP_CONFIG_FILE: devNull,
      PIP_NO_CACHE_DIR: '1',
      PIP_DISABLE_PIP_VERSION_CHECK: '1',
    });
    // The environment has nothing else, so this import shows that the client needs nothing else.
    const folder = await run(join(venv, 'bin/python'), [
      '-c',
      'import holdout_client; print(holdout_client.__path__[0])',
    ]);
    expect(folder).toContain(venv);

    const proxy = await startForwardProxy(site);
    const tests = join(repositoryRoot, 'python/tests');
    const report = await run(PYTHON, ['-m', 'pytest', '-q', '-p', 'no:cacheprovider', tests], {
      PYTHONPATH: join(folder, '..'),
      HOLDOUT_URL: site.url,
      HOLDOUT_TOKEN: await site.user(),
      HOLDOUT_ADMIN_TOKEN: ADMIN_TOKEN,
      HOLDOUT_TEST_PROXY: proxy.url,
      HOLDOUT_TEST_CA: proxy.caFile,
    }).finally(proxy.close);
    expect(report).toMatch(/^\d+ passed in /m);
  },
  300_000,
);
