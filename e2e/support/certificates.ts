import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A private certificate authority, and a server's certificate that it signed. All is PEM. */
export interface Certificates {
  /** For a client to trust, as in `NODE_EXTRA_CA_CERTS` or `sslrootcert`. */
  caFile: string;
  certFile: string;
  keyFile: string;
  ca: string;
  /** With `key`, what `tls.createServer` and `https.createServer` take. */
  cert: string;
  key: string;
}

/** Makes them in `folder`, which must exist. They are valid for two days, and for `names` alone. */
export function makeCertificates(
  folder: string,
  names = 'DNS:localhost,IP:127.0.0.1',
): Certificates {
  const issue = (name: string, subject: string, more: string[]): void => {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes'];
    const files = ['-keyout', `${name}.key`, '-out', `${name}.crt`];
    execFileSync(
      'openssl',
      ['req', '-x509', '-days', '2', '-subj', subject, ...key, ...files, ...more],
      { cwd: folder, stdio: 'pipe' },
    );
  };
  issue('ca', '/CN=Holdout test CA', []);
  issue('server', '/CN=Holdout test server', [
    ...['-CA', 'ca.crt', '-CAkey', 'ca.key'],
    ...['-addext', `subjectAltName=${names}`],
    ...['-addext', 'basicConstraints=critical,CA:FALSE'],
  ]);
  const caFile = join(folder, 'ca.crt');
  const certFile = join(folder, 'server.crt');
  const keyFile = join(folder, 'server.key');
  // PostgreSQL refuses a key that others can read.
  chmodSync(keyFile, 0o600);
  const read = (file: string): string => readFileSync(file, 'utf8');
  return { caFile, certFile, keyFile, ca: read(caFile), cert: read(certFile), key: read(keyFile) };
}
