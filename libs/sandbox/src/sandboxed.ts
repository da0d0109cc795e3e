import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { delimiter, isAbsolute, join } from 'node:path';
import { type Duplex, pipeline } from 'node:stream';
import { json } from 'node:stream/consumers';
import type { Pack } from 'tar-stream';
import { commandLine, ETC, FD } from './bubblewrap.js';
import { environmentOf } from './environments.js';
import { foldersOf, modeOf, readResults } from './files.js';
import { ENVIRONMENT_UNUSABLE, ROOT } from './first-process.js';
import { couldNotStart, notInstalled, notLinux, unreadable } from './remedies.js';
import type { ProgramOutcome, Runner, SandboxFile } from './run.js';
import type { SandboxLimits, SandboxSettings } from './settings.js';
import { killIfAlive, Supervisor } from './supervisor.js';
import { diskUsed, limitPassed } from './usage.js';
import { viewOf } from './view.js';

const WATCH_MILLISECONDS = 50;
/** The largest page of the machines that Linux commonly runs on. A file takes whole pages. */
const PAGE_BYTES = 65536;

/**
 * Runs programs in bubblewrap. The files go through a pipe into a file system in memory, which only
 * the run has. The kernel frees it however the run ends, so a crash leaves no plain text behind.
 */
export function sandboxed(settings: SandboxSettings): Runner {
  return async (run) => {
    const bwrap = findBubblewrap();
    const environment = environmentOf(settings, run);
    const tar = await archive(run.files);
    const { argv, user } = commandLine(bwrap, {
      command: run.command(ROOT),
      environment,
      view: viewOf(environment, [settings.folder, ...(settings.hidden ?? [])]),
      limits: settings.limits,
      givenBytes: run.files.reduce((sum, file) => sum + file.bytes.length + PAGE_BYTES, 0),
    });
    const bash = openSync('/bin/bash', 'r');
    const child = spawn(argv[0], argv.slice(1), {
      ...user,
      cwd: '/',
      env: { PATH: '/usr/bin:/bin' },
      stdio: [...Array<'pipe'>(FD.bash).fill('pipe'), bash],
    });
    closeSync(bash);
    // A sandbox that ends early breaks its pipes. Its exit says why.
    for (const stream of child.stdio) stream?.on('error', () => undefined);
    for (const name of ['passwd', 'group', 'hosts'] as const) pipe(child, name).end(ETC[name]);
    pipeline(tar, child.stdin!, () => undefined);
    return supervise(child, run.outputs, settings.limits, environment);
  };
}

function findBubblewrap(): string {
  if (process.platform !== 'linux') throw notLinux();
  const found = (process.env.PATH ?? '/usr/bin')
    .split(delimiter)
    .map((folder) => join(folder, 'bwrap'))
    .find((path) => isAbsolute(path) && existsSync(path));
  if (!found) throw notInstalled();
  return found;
}

const pipe = (child: ChildProcess, name: keyof typeof FD): Duplex =>
  child.stdio.at(FD[name]) as Duplex;

async function archive(files: SandboxFile[]): Promise<Pack> {
  // Loaded here, since most benchmarks run no program.
  const tar = (await import('tar-stream')).pack();
  for (const name of foldersOf(files)) tar.entry({ name, type: 'directory', mode: 0o700 });
  for (const file of files) {
    const { buffer, byteOffset, byteLength } = file.bytes;
    tar.entry({ name: file.path, mode: modeOf(file) }, Buffer.from(buffer, byteOffset, byteLength));
  }
  tar.finalize();
  return tar;
}

/** Gives a function that waits for the first process to pause. It answers false if that has ended. */
function pausesOf(control: Duplex): () => Promise<boolean> {
  const bytes = control[Symbol.asyncIterator]();
  return () =>
    bytes.next().then(
      ({ done }) => !done,
      () => false,
    );
}

/** Our id of the first process, which bubblewrap tells as soon as there is one. */
const firstProcessOf = (child: ChildProcess): Promise<number | undefined> =>
  json(pipe(child, 'info')).then(
    (info) => (info as { 'child-pid': number })['child-pid'],
    () => undefined,
  );

/** Follows the first process through its two pauses: see `FIRST_PROCESS`. */
async function supervise(
  child: ChildProcess,
  outputs: string[],
  limits: SandboxLimits,
  environment: string | undefined,
): Promise<ProgramOutcome> {
  const firstProcess = firstProcessOf(child);
  // Killing bubblewrap instead could orphan a sandbox that is just starting. This way it also
  // exits only when the kernel has ended every process.
  const kill = (): void =>
    void firstProcess.then((id) => {
      if (id && child.exitCode === null && child.signalCode === null) killIfAlive(id);
    });
  const supervisor = new Supervisor(child, limits, kill);
  const control = pipe(child, 'control');
  const paused = pausesOf(control);

  let folder: FileHandle | undefined;
  let watch: NodeJS.Timeout | undefined;
  try {
    if (await paused()) {
      const root = `/proc/${await firstProcess}/root`;
      let diskAtStart = 0;
      try {
        // An open folder keeps its file system, so we can read the results when no process is left.
        folder = await open(root + ROOT);
        diskAtStart = diskUsed(root);
      } catch (error) {
        if (!supervisor.stopped) throw couldNotStart((error as Error).message);
      }
      const check = (): void => {
        try {
          const limit = limitPassed(root, limits, diskAtStart);
          if (limit) supervisor.stop(limit);
        } catch {
          // The sandbox has just ended. If not, it must not go on unwatched.
          kill();
        }
      };
      watch = setInterval(check, WATCH_MILLISECONDS);
      control.write('\n');
      if (await paused()) check();
      clearInterval(watch);
      control.end('\n');
    }
    const exitCode = await supervisor.ended;
    if (!folder && !supervisor.stopped) {
      throw exitCode === ENVIRONMENT_UNUSABLE
        ? unreadable(environment!)
        : couldNotStart(supervisor.stderr);
    }
    return await supervisor.outcome(() =>
      readResults(`/proc/self/fd/${folder!.fd}`, outputs, limits.outputBytes),
    );
  } finally {
    clearInterval(watch);
    kill();
    await folder?.close();
  }
}
