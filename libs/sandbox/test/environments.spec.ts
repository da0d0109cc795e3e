import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { parseEnvironments } from '@holdout/sandbox';
import { describeWithSandbox } from '@holdout/testing';
import { isRoot, newFolder, run, sleeper, start, until } from './support.js';

it('reads the list of environments', () => {
  expect(parseEnvironments(undefined)).toEqual({});
  expect(parseEnvironments(' a = /envs/my a/ ,codalab/codalab-legacy:py37=/b=c,')).toEqual({
    a: '/envs/my a',
    'codalab/codalab-legacy:py37': '/b=c',
  });
  for (const text of ['a', '=/a', 'a=', 'a=envs/a']) {
    expect(() => parseEnvironments(text)).toThrow(
      `"${text}" must be a name, "=" and an absolute path`,
    );
  }
  expect(() => parseEnvironments('a=/a,a=/b')).toThrow('"a" is named twice');
});

(process.platform === 'linux' ? describe : describe.skip)('where there is no sandbox', () => {
  it.each([
    [undefined, /no bwrap on the PATH.*apt-get install bubblewrap.*--no-sandbox/],
    ['setting up uid map: Permission denied', /uid map.*Debian.*Ubuntu 24.04.*AppArmor.*Docker/],
    ['Unknown option --disable-userns', /bubblewrap 0.8 or later/],
  ])('runs nothing, and gives the remedy for: %s', async (complaint, remedy) => {
    const folder = newFolder();
    if (complaint) {
      const script = `#!/bin/sh\necho "bwrap: ${complaint}" >&2; exit 1`;
      writeFileSync(join(folder, 'bwrap'), script, { mode: 0o755 });
    }
    const spawning = { env: { PATH: folder } };
    const message = expect.stringMatching(remedy);
    expect(await run(`echo >${folder}/ran`, { spawning })).toEqual({
      error: { name: 'SandboxError', code: 'no-sandbox', message },
    });
    expect(readdirSync(folder)).not.toContain('ran');
    expect(await run('', { runner: 'probe', spawning })).toEqual({
      usable: false,
      problem: message,
      environments: [],
    });
  });
});

describeWithSandbox('environments', () => {
  const IMPORT = 'python -c "import ours" && python3 -c "import ours"';

  /** A venv with one module, `ours`. */
  function newVenv(parent = newFolder(), python = '/usr/bin/python3', ...flags: string[]) {
    const folder = join(parent, 'my venv');
    execFileSync(python, ['-m', 'venv', '--without-pip', ...flags, folder]);
    const [version] = readdirSync(join(folder, 'lib'));
    writeFileSync(join(folder, 'lib', version, 'site-packages/ours.py'), 'print("ours")');
    return folder;
  }
  const inside = (folder: string, command: string, options = {}) =>
    run(command, { environments: { env: folder }, environment: 'env', ...options });

  it('chooses by name or by image, and otherwise takes the system', async () => {
    const venv = newVenv();
    const environments = { env: venv, 'org/image:1': venv };
    const printed = async (choice: object) =>
      (await run(IMPORT, { environments, ...choice })).stdout;
    expect(await printed({ environment: 'env', image: 'other' })).toBe('ours\nours\n');
    expect(await printed({ image: 'org/image:1' })).toBe('ours\nours\n');
    expect(await printed({ environment: 'env', runner: 'unsandboxed' })).toBe('ours\nours\n');
    expect((await run(IMPORT, { environments, image: 'other' })).stderr).toContain(
      "No module named 'ours'",
    );
    expect((await run(IMPORT, { environments, environment: 'constructor' })).error).toMatchObject({
      code: 'unknown-environment',
      message: expect.stringContaining('HOLDOUT_ENVIRONMENTS'),
    });
  });

  it.each(['--symlinks', '--copies'])(
    'takes from a home folder only the Python that a venv made with %s needs',
    async (flag) => {
      const home = newFolder(0o700);
      const python = realpathSync('/usr/bin/python3');
      const name = basename(python);
      cpSync(python, join(home, 'base/bin', name));
      execFileSync('mkdir', ['-p', join(home, 'base/lib')]);
      execFileSync('cp', ['-rs', `/usr/lib/${name}`, join(home, 'base/lib')]);
      writeFileSync(join(home, 'base/lib', name, 'of_base.py'), '');
      writeFileSync(join(home, 'base/secret'), 'hidden label');
      symlinkSync(join(home, 'base'), join(home, 'current'));
      symlinkSync(newVenv(home, join(home, 'current/bin', name), flag), join(home, 'link'));

      const command = `python -c "import ours, of_base"; cat ${home}/base/secret`;
      expect((await inside(join(home, 'link'), command)).stdout).toBe('ours\n');
    },
  );

  it('ends with a killed worker whose environment is in a closed folder', async () => {
    const { command, count } = sleeper();
    const environments = { env: newVenv(newFolder(0o700)) };
    const { child } = start(`setsid ${command} & ${command}`, { environments, environment: 'env' });
    await until(() => count() === 2);
    child.kill('SIGKILL');
    await until(() => count() === 0);
  });

  it("is read-only, and hides the site's folders that lie inside it", async () => {
    const venv = newVenv();
    chmodSync(venv, 0o777);
    const [data, home, cwd] = ['data', 'home', 'checkout', 'public'].map((name) => {
      mkdirSync(join(venv, name));
      writeFileSync(join(venv, name, 'file'), name);
      return join(venv, name);
    });
    const { stdout } = await inside(
      venv,
      `cd '${venv}'; cat */file; touch a || touch data/a || echo ' only'`,
      {
        hidden: [data],
        spawning: { cwd, env: { ...process.env, HOME: home } },
      },
    );
    expect(stdout).toBe('public only\n');
    expect((await inside(venv, 'true', { hidden: [venv] })).error.message).toContain(
      'different folders',
    );
  });

  it("tells which work, and never lets the system's Python stand in", async () => {
    const broken = newFolder();
    mkdirSync(join(broken, 'bin'));
    symlinkSync(join(broken, 'gone'), join(broken, 'bin/python3'));
    const closed = newVenv();
    chmodSync(closed, 0o700);
    const environments = {
      good: newVenv(),
      absent: join(broken, 'absent'),
      broken,
      ...(isRoot && { closed }),
    };

    const probe = await run('', { runner: 'probe', environments });
    expect(probe).toMatchObject({ usable: true, environments: ['good'] });
    expect(probe.problem).toMatch(/"absent" cannot be used.*"broken" cannot be used/);
    expect(probe.problem.includes('chmod')).toBe(isRoot);
  });
});
