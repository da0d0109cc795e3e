import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { COMMON_VARIABLES, interpretersOf } from './environments.js';
import { FIRST_PROCESS, OWN_PROCESSES, ROOT } from './first-process.js';
import { MIB, type SandboxLimits } from './settings.js';
import type { View } from './view.js';

/** All that a program can write to. Each is a file system in memory, which ends with the sandbox. */
export const WRITABLE = [ROOT, '/tmp', '/dev/shm'];
/** The descriptors that bubblewrap gets after the standard three. */
export const FD = { control: 3, info: 4, passwd: 5, group: 6, hosts: 7, bash: 8 };

const NOBODY = 65534;
const SHIMS = '/holdout/bin';
const BASH = '/holdout/bash';

/** Libraries ask for the user's name and for `localhost`. The machine's own files stay hidden. */
export const ETC = {
  passwd: `nobody:x:${NOBODY}:${NOBODY}::/tmp:/bin/sh\n`,
  group: `nogroup:x:${NOBODY}:\n`,
  hosts: '127.0.0.1 localhost sandbox\n',
};

export interface Launch {
  command: string;
  environment: string | undefined;
  view: View;
  limits: SandboxLimits;
  /** The room that the given files take. */
  givenBytes: number;
}

export interface CommandLine {
  argv: string[];
  user?: { uid: number; gid: number };
}

/**
 * `nobody` cannot reach an environment in a folder such as /root. So root mounts each path before
 * `--` at /dev/shm/0, 1, ..., in a namespace of this run's own, and then becomes `nobody`.
 */
const OPEN_UP = `
mount -n -t tmpfs -o mode=755 tmpfs /dev/shm
n=0
while [ "$1" != -- ]; do
  if [ -d "$1" ]; then mkdir /dev/shm/$n; else touch /dev/shm/$n; fi
  mount -n --rbind "$1" /dev/shm/$n
  n=$((n + 1))
  shift
done
exec setpriv --reuid=${NOBODY} --regid=${NOBODY} --clear-groups "$@"`;

/** Root gives up its rights first, since the kernel's limit on processes does not bind it. */
export function commandLine(bwrap: string, launch: Launch): CommandLine {
  if (process.getuid!() !== 0)
    return { argv: [bwrap, ...sandboxArguments(launch, (path) => path)] };

  const closed = launch.view.shown.filter((path) => !anyoneMayEnter(dirname(path)));
  const source = (path: string): string =>
    closed.includes(path) ? `/dev/shm/${closed.indexOf(path)}` : path;
  if (closed.length === 0) {
    return {
      argv: [bwrap, ...sandboxArguments(launch, source)],
      user: { uid: NOBODY, gid: NOBODY },
    };
  }
  const inner = [bwrap, ...sandboxArguments(launch, source)];
  return {
    argv: ['unshare', '--mount', '/bin/sh', '-ec', OPEN_UP, 'sh', ...closed, '--', ...inner],
  };
}

const anyoneMayEnter = (folder: string): boolean =>
  (statSync(folder).mode & 0o001) !== 0 && (folder === '/' || anyoneMayEnter(dirname(folder)));

function sandboxArguments(launch: Launch, source: (path: string) => string): string[] {
  const { command, environment, view, limits, givenBytes } = launch;
  const python = environment && interpretersOf(environment).at(0);
  const variables = {
    ...COMMON_VARIABLES,
    PATH: [...(environment ? [join(environment, 'bin')] : []), SHIMS, '/usr/bin', '/bin'].join(':'),
    HOME: '/tmp',
    LANG: 'C.UTF-8',
  };
  // The kernel's limits lie a little above ours, so that we see a limit passed and can name it.
  const room = limits.diskBytes + MIB;
  const mounts = [
    ...view.shown.map((path) => ({ path, options: ['--ro-bind', source(path), path] })),
    ...view.masked.map((path) => ({ path, options: ['--tmpfs', path] })),
  ].sort((a, b) => a.path.length - b.path.length);

  return [
    ['--unshare-all', '--unshare-user', '--disable-userns', '--hostname', 'sandbox'],
    ['--uid', NOBODY, '--gid', NOBODY, '--cap-drop', 'ALL'],
    ['--die-with-parent', '--new-session', '--as-pid-1', '--info-fd', FD.info],
    ['--clearenv', ...Object.entries(variables).flatMap((pair) => ['--setenv', ...pair])],
    ['--proc', '/proc', '--dev', '/dev'],
    WRITABLE.flatMap((path) => [
      '--size',
      room + (path === ROOT ? givenBytes : 0),
      '--tmpfs',
      path,
    ]),
    mounts.flatMap(({ options }) => options),
    [...view.links].flatMap(([path, target]) => ['--symlink', target, path]),
    // Many scorers say `python`, which Debian does not have.
    ['--symlink', python ?? '/usr/bin/python3', `${SHIMS}/python`],
    (['passwd', 'group', 'hosts'] as const).flatMap((name) => ['--file', FD[name], `/etc/${name}`]),
    // No process may trace one whose file it cannot read, so the program cannot take over the first.
    ['--perms', '0111', '--file', FD.bash, BASH],
    [...view.masked, '/dev', '/'].flatMap((path) => ['--remount-ro', path]),
    ['--chdir', '/', '--', BASH, '--norc', '-c', FIRST_PROCESS, command],
    [python ?? join(environment ?? '/', 'bin')],
    ['/usr/bin/prlimit', '--core=0', `--nproc=${limits.processes + OWN_PROCESSES + 8}`],
    // This counts memory that is reserved and never used, as by the stacks of threads.
    [`--data=${2 * limits.memoryBytes + 1024 * MIB}`, `--fsize=${room + givenBytes}`, '--'],
  ]
    .flat()
    .map(String);
}
