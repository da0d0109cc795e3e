import { reasonOf, StartError } from '../config/start-error.js';

/** What is wrong with a database, and what its operator can do. Both are whole sentences. */
export interface Shortfall {
  detail: string;
  fix: string;
}

export class UnfitDatabase extends StartError implements Shortfall {
  readonly detail: string;
  readonly fix: string;

  constructor({ detail, fix }: Shortfall) {
    super(`${detail} ${fix}`);
    this.detail = detail;
    this.fix = fix;
  }
}

/** Each pattern is tried on an error's code and message. */
const REMEDIES: [RegExp, string][] = [
  [
    /SELF_SIGNED_CERT|UNABLE_TO_VERIFY_LEAF|UNABLE_TO_GET_ISSUER/,
    "Holdout checks the server's certificate, also with `sslmode=require`. Save your provider's " +
      'CA certificate, and add `sslrootcert=/path/to/ca.pem` to DATABASE_URL.',
  ],
  [
    /ERR_TLS_CERT_ALTNAME_INVALID/,
    'Use a host name that the certificate has. If it has none that you can reach, and the CA is ' +
      "this server's alone, use `uselibpqcompat=true&sslmode=verify-ca` with `sslrootcert`.",
  ],
  [
    /^E\w+ .*, (open|read)\b/,
    'Correct the path in `sslrootcert`, `sslcert` or `sslkey`, or let this user read the file.',
  ],
  [
    /does not support SSL/,
    'Turn TLS on in the server, or on a network that you trust use `sslmode=disable`.',
  ],
  [
    /no encryption|SSL off|SSL required/,
    'If the server takes only TLS, add `sslmode=verify-full` to DATABASE_URL. Otherwise, let this ' +
      'machine in through its pg_hba.conf.',
  ],
  [
    /unsupported startup parameter/,
    'The pooler does not pass it on. Take it out of DATABASE_URL or PGOPTIONS, and set it with ' +
      '`ALTER ROLE … SET`.',
  ],
  [/statement pooling/, 'Use a pool in session mode, or connect to PostgreSQL itself.'],
];

export function cannotConnect(error: unknown): UnfitDatabase {
  const reason = reasonOf(error).replace(/[.\s]+$/, '');
  const text = `${(error as NodeJS.ErrnoException).code} ${reason}`;
  const remedy = REMEDIES.find(([pattern]) => pattern.test(text))?.[1];
  return new UnfitDatabase({
    detail: `Cannot connect to DATABASE_URL: ${reason}.`,
    fix: remedy ?? 'Start PostgreSQL, or correct DATABASE_URL.',
  });
}

const INSUFFICIENT_PRIVILEGE = '42501';

/** For a `catch` around a migration: explains a missing privilege, and throws any other error as it is. */
export function explainPrivilege(error: unknown): never {
  if ((error as NodeJS.ErrnoException).code !== INSUFFICIENT_PRIVILEGE) throw error;
  throw new UnfitDatabase({
    detail: `The role in DATABASE_URL cannot bring the database up to date: ${reasonOf(error)}.`,
    fix: "Use the role that owns Holdout's tables, and grant it CREATE on their schema.",
  });
}
