// The benchmarks use this too, so it needs nothing of Jest. Tests import it through services.ts.
import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeCertificates } from './certificates.js';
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

/** A folder for PostgreSQL or PgBouncer, and the options to run it there. Both refuse to run as root. */
function unprivilegedFolder() {
  const cwd = temporaryFolder();
  const nobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  const own = (path: string) => nobody && chownSync(path, nobody.uid, nobody.gid);
  own(cwd);
  return { options: { ...nobody, cwd }, own };
}

/**
 * A PostgreSQL server that a test can stop and start again. Only a durable one flushes to disk.
 * With `tls` it offers that too, under a private CA, with a certificate for `localhost` alone.
 */
export async function postgresServer({ durable = false, tls = false } = {}) {
  const [initdb, postgres] = ['initdb', 'postgres'].map(postgresProgram);
  if (!initdb || !postgres) throw new Error('Install PostgreSQL, or put its programs on the PATH.');
  const { options, own } = unprivilegedFolder();
  const init = ['-D', 'data', '-U', 'holdout', '-A', 'trust', '-E', 'UTF8', '--no-sync'];
  execFileSync(initdb, [...init, '--no-locale'], options);
  const port = await freePort();
  const args = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', ''];
  if (!durable) args.push('-F');
  const certificates = tls ? makeCertificates(options.cwd, 'DNS:localhost') : undefined;
  if (certificates) {
    own(certificates.keyFile);
    args.push('-l', `--ssl_cert_file=${certificates.certFile}`);
    args.push(`--ssl_key_file=${certificates.keyFile}`);
  }
  const start = async () => {
    const server = new Child(postgres, args, options);
    server.lastSignal = 'SIGQUIT';
    await server.prints(/ready to accept (read-only )?connections/);
    return server;
  };
  const url = `postgres://holdout@127.0.0.1:${port}/postgres`;
  const folder = join(options.cwd, 'data');
  return { url, port, folder, caFile: certificates?.caFile, server: await start(), start };
}

/** PgBouncer before the database at `url`, with stock settings but these. Returns the URL through it. */
export async function startPgBouncer(url: string, settings: Record<string, string> = {}) {
  const { options } = unprivilegedFolder();
  const through = new URL(url);
  const target = `host=${through.hostname} port=${through.port}`;
  through.port = String(await freePort());
  const all = {
    listen_addr: '127.0.0.1',
    listen_port: through.port,
    unix_socket_dir: '',
    auth_type: 'trust',
    auth_file: 'users',
    ...settings,
  };
  const lines = Object.entries(all).map(([name, value]) => `${name} = ${value}`);
  const ini = ['[databases]', `* = ${target}`, '[pgbouncer]', ...lines, ''].join('\n');
  writeFileSync(join(options.cwd, 'pgbouncer.ini'), ini);
  writeFileSync(join(options.cwd, 'users'), `"${through.username}" ""\n`);
  const program = findProgram('pgbouncer') ?? '/usr/sbin/pgbouncer';
  await new Child(program, ['pgbouncer.ini'], options).prints(/process up/);
  return through.href;
}

/** A new, empty Redis on loopback. `more` are further arguments of `redis-server`. */
export async function startRedis(port?: number, more: string[] = []) {
  port ??= await freePort();
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', ...more];
  const server = new Child('redis-server', args, { cwd: temporaryFolder() });
  await server.prints(/Ready to accept connections/);
  return { url: `redis://127.0.0.1:${port}`, port, server };
}
