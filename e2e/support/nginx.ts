import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';
import type { Certificates } from './certificates.js';
import { findProgram } from './find-program.js';
import { Child, eventually, temporaryFolder } from './processes.js';

const NGINX = findProgram('nginx') ?? '/usr/sbin/nginx';

/** Without nginx these tests are reported as skipped, except in CI, where they fail. */
export const withNginx = existsSync(NGINX) || process.env.CI ? describe : describe.skip;

/** The `server` block that the operators' page gives, with the test's ports and certificate. */
export function documentedServer(port: number, sitePort: number, tls: Certificates) {
  const page = readFileSync(join(repositoryRoot, 'docs/operators/services.md'), 'utf8');
  return /```nginx\n(.*?)```/s
    .exec(page)![1]
    .replace(/listen \d+/, `listen 127.0.0.1:${port}`)
    .replace(/(proxy_pass http:\/\/)[^;]+/, `$1127.0.0.1:${sitePort}`)
    .replace('/etc/ssl/board.crt', tls.certFile)
    .replace('/etc/ssl/board.key', tls.keyFile);
}

export async function startNginx(...servers: string[]) {
  const folder = temporaryFolder();
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  const paths = temporary.map((kind) => `${kind}_temp_path ${kind};`).join(' ');
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; error_log stderr warn; events {}
     http { access_log off; ${paths} ${servers.join('\n')} }`,
  );
  const nginx = new Child(NGINX, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr']);
  // It writes this file once it listens.
  await eventually(() => existsSync(join(folder, 'nginx.pid')) || nginx.process.exitCode !== null);
  expect(nginx.stderr).toBe('');
  return nginx;
}
