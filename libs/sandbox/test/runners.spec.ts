import { once } from 'node:events';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_SANDBOX, sweepSandbox } from '@holdout/sandbox';
import { describeWithSandbox } from '@holdout/testing';
import { newFolder, ORDINARY_UID, run, sleeper, start, until } from './support.js';

for (const [runner, describeRunner] of [
  ['sandboxed', describeWithSandbox],
  ['unsandboxed', describe],
] as const) {
  describeRunner(runner, () => {
    const shell = (command: string, options = {}) => run(command, { runner, ...options });

    it('hands over files under any plain name, and gives back what happened', async () => {
      const name = `${'é'.repeat(120)}/-a $(b) 'c'\n\\n.txt`;
      const script =
        '#!/bin/sh\ncat ../input/res/*/* >../output/scores.txt; echo a; echo b >&2; exit 3';
      const files = { 'program/run': script, [`input/res/${name}`]: 'f1: 1' };
      expect(await shell('./run', { files, outputs: ['scores.json', 'scores.txt'] })).toEqual({
        exitCode: 3,
        stdout: 'a\n',
        stderr: 'b\n',
        outputs: { 'scores.txt': 'f1: 1' },
        irregular: [],
        milliseconds: expect.any(Number),
      });
    });

    it.each([
      '../a',
      'input/../../a',
      '/a',
      'input//a',
      'a\0b',
      'output',
      'program/a/b',
      'x'.repeat(256),
    ])('refuses a file whose path is not plain, or is taken (%#)', async (path) => {
      const folder = newFolder();
      const { error } = await shell('true', { folder, files: { 'program/a': '', [path]: '' } });
      expect([error.name, readdirSync(folder)]).toEqual(['RangeError', []]);
    });

    it.each([
      ['a link', 'ln -s OUTSIDE/scores.txt output/scores.txt'],
      ['a link to its own file', 'touch a; ln -s ../a output/scores.txt'],
      ['in a folder that is a link', 'rmdir output; ln -s OUTSIDE output'],
      ['a FIFO', 'mkfifo output/scores.txt'],
      ['a folder', 'mkdir output/scores.txt'],
    ])('does not read a result that is %s', async (_, command) => {
      const outside = newFolder();
      writeFileSync(join(outside, 'scores.txt'), 'f1: 1');
      const { exitCode, outputs, irregular } = await shell(
        `cd ..; ${command.replace('OUTSIDE', outside)}`,
      );
      expect([exitCode, outputs, irregular]).toEqual([0, {}, ['scores.txt']]);
    });

    it.each([
      'yes | head -c 8000000',
      'yes | head -c 8000000 >&2',
      'yes | head -c 2000000 >../output/scores.txt',
    ])('limits the output of `%s`', async (command) => {
      const { exceeded, outputs, stdout, stderr } = await shell(command);
      expect([exceeded, outputs]).toEqual([{ limit: 'output', value: '1 MiB' }, {}]);
      expect(stdout.length + stderr.length).toBeLessThan(20_000);
    });

    it('keeps the end of what was printed', async () => {
      expect((await shell('seq 100000')).stdout).toMatch(/\n99999\n100000\n$/);
    });

    it('leaves nothing of a folder that was made deep and unreadable', async () => {
      const folder = newFolder();
      const files = {
        'program/dig': `#!/usr/bin/perl\nfor (1..300) { mkdir 'x' x 50; chdir 'x' x 50 or die } chmod 0, '..'`,
      };
      const outcome = await shell('./dig && touch ../output/scores.txt && chmod 0 ../output ..', {
        uid: ORDINARY_UID,
        folder,
        files,
      });
      expect(outcome).toMatchObject({ exitCode: 0, irregular: ['scores.txt'] });
      expect(readdirSync(folder)).toEqual([]);
    });
  });
}

describe('without a sandbox', () => {
  const runner = 'unsandboxed';
  const itOnLinux = process.platform === 'linux' ? it : it.skip;

  it("keeps the user's PATH and the time limit, but not Holdout's settings", async () => {
    const bin = newFolder();
    writeFileSync(join(bin, 'mine'), '#!/bin/sh\necho "mine$HOLDOUT_TOKEN"', { mode: 0o755 });
    const env = { PATH: `${bin}:/usr/bin:/bin`, HOLDOUT_TOKEN: 'secret' };
    expect(
      await run('mine; sleep 30', { runner, spawning: { env }, limits: { seconds: 2 } }),
    ).toMatchObject({
      stdout: 'mine\n',
      exceeded: { limit: 'time', value: '2 seconds' },
    });
  });

  itOnLinux('ends with its caller, whose private folder alone is then swept', async () => {
    const folder = newFolder();
    const sweep = () => sweepSandbox({ ...DEFAULT_SANDBOX, folder });
    const { command, count } = sleeper();
    const [first, second] = [0, 1].map(() => start(command, { runner, folder }).child);
    await until(() => count() === 2);
    writeFileSync(join(folder, 'other'), '', { mode: 0o700 });
    await sweep();
    const modes = readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777);
    expect(modes).toEqual([0o700, 0o700, 0o700]);

    for (const [child, left] of [
      [first, 1],
      [second, 0],
    ] as const) {
      child.kill('SIGKILL');
      await once(child, 'exit');
      await until(() => count() === left);
      await sweep();
      expect(readdirSync(folder)).toHaveLength(left + 1);
    }
  });
});
