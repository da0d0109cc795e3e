import { spawn } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { COMMON_VARIABLES, environmentOf } from './environments.js';
import { foldersOf, modeOf, readResults } from './files.js';
import { makePrivateFolder, removePrivateFolder, sweepSandbox } from './private-folders.js';
import { type Runner, SandboxError } from './run.js';
import type { SandboxSettings } from './settings.js';
import { killIfAlive, Supervisor } from './supervisor.js';

/** Runs the command, and kills its process group if we die, which closes descriptor 3. */
const WRAPPER = `
{ read -r _ <&3; kill -9 0; } >/dev/null 2>&1 &
exec /bin/sh -c "$0" 3>&-`;

/** How long to wait for the output of a process that has left the group, and so was not killed. */
const LINGER_MILLISECONDS = 1000;

/** Runs programs with all the rights of the user. Only time and output are limited. */
export function unsandboxed(settings: SandboxSettings): Runner {
  return async (run) => {
    if (process.platform === 'win32') {
      throw new SandboxError('no-sandbox', 'Programs need a POSIX shell. On Windows, use WSL.');
    }
    const environment = environmentOf(settings, run);
    const folders = foldersOf(run.files);
    await sweepSandbox(settings);
    const home = await makePrivateFolder(settings);
    try {
      const root = join(home, 'app');
      for (const folder of folders) await mkdir(join(root, folder), { recursive: true });
      for (const file of run.files) {
        await writeFile(join(root, file.path), file.bytes, { mode: modeOf(file), flag: 'wx' });
      }
      // Many scorers say `python`, which Debian and macOS do not have.
      await writeFile(join(home, 'python'), '#!/bin/sh\nexec python3 "$@"\n', { mode: 0o700 });

      const path = [environment && join(environment, 'bin'), process.env.PATH, home];
      const inherited = Object.entries(process.env).filter(
        ([name]) => !name.startsWith('HOLDOUT_'),
      );
      const child = spawn('/bin/sh', ['-c', WRAPPER, run.command(root)], {
        cwd: join(root, 'program'),
        env: {
          ...Object.fromEntries(inherited),
          ...COMMON_VARIABLES,
          PATH: path.filter(Boolean).join(delimiter),
          TMPDIR: join(root, 'tmp'),
        },
        detached: true,
        stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
      });
      const kill = (): void => killIfAlive(-child.pid!);
      child.on('exit', () => {
        kill();
        setTimeout(
          () => child.stdio.forEach((pipe) => pipe?.destroy()),
          LINGER_MILLISECONDS,
        ).unref();
      });
      return await new Supervisor(child, settings.limits, kill).outcome(() =>
        readResults(root, run.outputs, settings.limits.outputBytes),
      );
    } finally {
      await removePrivateFolder(home);
    }
  };
}
