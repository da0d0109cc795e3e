import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { holdout, startHoldout, temporaryFolder } from '../support/processes.js';

it('serves the demo from nothing, and the commands that it prints work', async () => {
  const cwd = temporaryFolder();
  const serve = () => startHoldout(['serve', '--demo'], { PORT: '0' }, cwd);
  const server = serve();
  await server.prints(/Ctrl-C/);
  expect(server.stdout).toMatch(/1 +1\S* +synthetic-large +Synthetic team A/);

  const [, url, tokenFile, sample] =
    /URL=(\S+)[^]*\$\(cat (\S+)\)[^]*submit synthetic-glue (\S+)/.exec(server.stdout)!;
  const token = readFileSync(join(cwd, tokenFile), 'utf8').trim();
  expect(statSync(join(cwd, tokenFile)).mode & 0o077).toBe(0);
  expect(server.stdout + server.stderr).not.toContain(token);
  const args = ['submit', 'synthetic-glue', sample, '--name', 'mine', '--json'];
  const { json } = await holdout(args, { HOLDOUT_URL: url, HOLDOUT_TOKEN: token }, cwd);
  expect(json.result.score.seeds).toHaveLength(5);
  expect(await server.stop()).toBe(0);

  const again = serve();
  await again.prints(/Ctrl-C/);
  expect(again.stdout.match(/Synthetic team|mine/g)).toHaveLength(5);
});
