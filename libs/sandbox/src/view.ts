import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { interpretersOf } from './environments.js';
import { SandboxError } from './run.js';

/** What a program sees of this machine, all of it read-only and at its usual path. */
export interface View {
  shown: string[];
  /** From a link's path to its target. */
  links: Map<string, string>;
  /** Folders inside those shown, which appear empty. */
  masked: string[];
}

/** What the system's packages install. /usr/local and /usr/src hold a site's own files. */
const SYSTEM = [
  ...['bin', 'sbin', 'lib', 'lib32', 'lib64'].flatMap((name) => [`/usr/${name}`, `/${name}`]),
  '/usr/libexec',
  '/usr/share',
  // Debian reaches BLAS, awk and Java through these links.
  '/etc/alternatives',
  '/etc/ld.so.cache',
];

/** The system's settings for interpreters and their libraries, and what pip installed for its Python. */
const SYSTEM_PATTERNS = {
  '/etc': /^(python3[\d.]*|java-\d+-openjdk|R|fonts|matplotlibrc)$/,
  '/usr/local/lib': /^python3[\d.]*$/,
};

const isInside = (path: string, folder: string): boolean => path.startsWith(join(folder, '/'));
const isLink = (path: string): boolean => lstatSync(path).isSymbolicLink();

export function viewOf(environment: string | undefined, hidden: string[]): View {
  const shown: string[] = [];
  const links = new Map<string, string>();
  const isVisible = (path: string): boolean =>
    [...shown, ...links.keys()].some((other) => path === other || isInside(path, other));

  const matches = Object.entries(SYSTEM_PATTERNS).flatMap(([folder, pattern]) =>
    (existsSync(folder) ? readdirSync(folder) : [])
      .filter((name) => pattern.test(name))
      .map((name) => join(folder, name)),
  );
  for (const path of [...SYSTEM, ...matches].filter(existsSync)) {
    if (isLink(path)) links.set(path, readlinkSync(path));
    else shown.push(path);
  }

  if (environment) {
    // Scripts in an environment name it by its full path, so it has to stay there.
    shown.push(realpathSync(environment));
    for (const path of [environment, ...basePython(environment)]) {
      const real = realpathSync(path);
      if (!isVisible(real)) shown.push(real);
      if (!isVisible(path)) links.set(path, real);
    }
  }

  const realPaths = (paths: string[]): string[] =>
    paths.filter(existsSync).map((path) => realpathSync(path));
  const clash = realPaths(hidden).find((path) => shown.includes(path));
  if (clash) {
    throw new SandboxError(
      'unknown-environment',
      `Programs would see ${clash}, which holds this site's data. Keep the data and the environment in different folders.`,
    );
  }
  const masked = realPaths([...hidden, homedir(), process.cwd()]).filter(
    (path) => !shown.includes(path) && shown.some((folder) => isInside(path, folder)),
  );
  return { shown, links, masked: [...new Set(masked)] };
}

/** A venv borrows an interpreter and a standard library from elsewhere. These are their paths. */
function basePython(environment: string): string[] {
  const paths: string[] = [];
  for (let path of interpretersOf(environment)) {
    while (isLink(path)) {
      path = resolve(realpathSync(dirname(path)), readlinkSync(path));
      paths.push(path);
    }
    paths.push(resolve(realpathSync(path), '../../lib'));
  }
  const config = join(environment, 'pyvenv.cfg');
  const home = existsSync(config) && /^home *= *(.+)$/m.exec(readFileSync(config, 'utf8'))?.[1];
  if (home) paths.push(resolve(home, '../lib'));
  return paths.filter(existsSync);
}
