// The benchmarks use this too, so it needs nothing of Jest. Tests import it through services.ts.
import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Child, freePort, temporaryFolder } from './children.js';
import { findProgram } from './find-program.js';

/** Debian does not put PostgreSQL's server programs on the PATH. */
export function postgresProgram(name: string) {
  const root = '/usr/lib/postgresql';
  const versions = existsSync(root) ? readdirSync(root) : [];
  return (
    versions.map((version) => join(root, version, 'bin', name)).findLast(existsSync) ??
    findProgram(name)
  );
}

/** A new PostgreSQL server on loopback, which ends at `cleanUp`. */
export const startPostgres = async () => (await postgresServer()).url;

/** A PostgreSQL server that a test can stop and start again. Only a durable one flushes to disk. */
export async function postgresServer({ durable = false } = {}) {
  const [initdb, postgres] = ['initdb', 'postgres'].map(postgresProgram);
  if (!initdb || !postgres) throw new Error('Install PostgreSQL, or put its programs on the PATH.');
  const folder = temporaryFolder();
  // PostgreSQL refuses to run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  if (nobody) chownSync(folder, nobody.uid, nobody.gid);
  const options = { ...nobody, cwd: folder };
  const init = ['-D', 'data', '-U', 'holdout', '-A', 'trust', '-E', 'UTF8', '--no-sync'];
  execFileSync(initdb, [...init, '--no-locale'], options);
  const port = await freePort();
  const args = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', ''];
  if (!durable) args.push('-F');
  const start = async () => {
    const server = new Child(postgres, args, options);
    server.lastSignal = 'SIGQUIT';
    await server.prints(/ready to accept connections/);
    return server;
  };
  return { url: `postgres://holdout@127.0.0.1:${port}/postgres`, server: await start(), start };
}

/** A new, empty Redis on loopback. `more` are further arguments of `redis-server`. */
export async function startRedis(port?: number, more: string[] = []) {
  port ??= await freePort();
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', ...more];
  const server = new Child('redis-server', args, { cwd: temporaryFolder() });
  await server.prints(/Ready to accept connections/);
  return { url: `redis://127.0.0.1:${port}`, port, server };
}
