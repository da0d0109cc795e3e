import { execFileSync } from 'node:child_process';
import {
  chownSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';
import { Child, freePort, temporaryFolder } from './processes.js';

/** Debian keeps PostgreSQL's server programs off the path. */
function postgresProgram(name: string) {
  const root = '/usr/lib/postgresql';
  const versions = existsSync(root) ? readdirSync(root) : [];
  return versions.map((version) => join(root, version, 'bin', name)).findLast(existsSync) ?? name;
}

/** A new PostgreSQL server on loopback, which ends with the test file. */
export async function startPostgres() {
  const folder = temporaryFolder();
  // PostgreSQL refuses to run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  if (nobody) chownSync(folder, nobody.uid, nobody.gid);
  const options = { ...nobody, cwd: folder };
  const init = ['-D', 'data', '-U', 'holdout', '-A', 'trust', '-E', 'UTF8', '--no-sync'];
  execFileSync(postgresProgram('initdb'), [...init, '--no-locale'], options);
  const port = await freePort();
  const args = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', '', '-F'];
  const server = new Child(postgresProgram('postgres'), args, options);
  server.lastSignal = 'SIGQUIT';
  await server.prints(/ready to accept connections/);
  return `postgres://holdout@127.0.0.1:${port}/postgres`;
}

/** A new, empty Redis on loopback. */
export async function startRedis(port?: number) {
  port ??= await freePort();
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', ''];
  const server = new Child('redis-server', args, { cwd: temporaryFolder() });
  await server.prints(/Ready to accept connections/);
  return { url: `redis://127.0.0.1:${port}`, port, server };
}

/** Spares a data folder the seconds that creating an empty database takes. */
export function copyEmptyDatabase(dataFolder: string) {
  const manifest = JSON.parse(readFileSync(join(repositoryRoot, 'package.json'), 'utf8'));
  const version = manifest.dependencies['@electric-sql/pglite'];
  const template = join(repositoryRoot, 'node_modules/.cache/holdout', `pglite-${version}`);
  if (!existsSync(template)) {
    const own = `${template}.${process.pid}`;
    mkdirSync(dirname(own), { recursive: true });
    const script = `import('@electric-sql/pglite').then(async ({ PGlite }) =>
      (await PGlite.create(process.argv[1])).close())`;
    execFileSync(process.execPath, ['-e', script, own], { cwd: repositoryRoot });
    try {
      renameSync(own, template);
    } catch {
      // Another test file got there first.
      rmSync(own, { recursive: true });
    }
  }
  cpSync(template, join(dataFolder, 'database'), { recursive: true });
}
