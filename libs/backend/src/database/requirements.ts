import type { DataSource, EntityManager } from 'typeorm';
import { UnfitDatabase, type Shortfall } from './remedies.js';
import { RELIED_ON } from './settings.js';

const OLDEST_POSTGRES = 13;

/** The names are quoted as SQL needs them. */
export interface DatabaseFacts {
  version: string;
  encoding: string;
  role: string;
  database: string;
  /** Null if the search path names no schema that exists and that the role may use. */
  schema: string | null;
  searchPath: string;
  isReplica: boolean;
  isReadOnly: boolean;
  hasSite: boolean;
  /** Null if there is no site yet. */
  mayReadSite: boolean | null;
  mayCreateTables: boolean | null;
  mayCreateSchemas: boolean;
  /** Null if the queue has no schema yet. */
  mayUseQueue: boolean | null;
}

export async function readFacts(db: DataSource | EntityManager): Promise<DatabaseFacts> {
  const [facts] = await db.query<DatabaseFacts[]>(`
    SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
      current_setting('server_encoding') AS encoding,
      quote_ident(current_user) AS role,
      quote_ident(current_database()) AS database,
      quote_ident(current_schema()) AS schema,
      current_setting('search_path') AS "searchPath",
      pg_is_in_recovery() AS "isReplica",
      current_setting('transaction_read_only')::boolean AS "isReadOnly",
      to_regclass('migrations') IS NOT NULL AS "hasSite",
      has_table_privilege(to_regclass('migrations'), 'SELECT') AS "mayReadSite",
      has_schema_privilege(current_schema(), 'CREATE') AS "mayCreateTables",
      has_schema_privilege(to_regnamespace('bullmq'), 'USAGE') AS "mayUseQueue",
      has_database_privilege(current_database(), 'CREATE') AS "mayCreateSchemas"`);
  return facts;
}

export const wrongEncoding = ({ encoding }: DatabaseFacts): Shortfall | undefined =>
  encoding === 'UTF8'
    ? undefined
    : {
        detail: `The database is in ${encoding}, so some names cannot be stored or searched.`,
        fix:
          'Use a database made with `createdb -E UTF8 -T template0`. `holdout backup` and ' +
          '`holdout restore` move a site there.',
      };

/** Throws if a site cannot be kept in this database. It names every reason at once. */
export function requireFit(facts: DatabaseFacts, { hasQueue }: { hasQueue: boolean }): void {
  const found = [...shortfalls(facts, hasQueue)];
  if (found.length === 0) return;
  throw new UnfitDatabase({
    detail: found.map(({ detail }) => detail).join(' '),
    fix: found.map(({ fix }) => fix).join(' '),
  });
}

function* shortfalls(facts: DatabaseFacts, hasQueue: boolean): Generator<Shortfall> {
  const { version, role, database, schema } = facts;
  if (parseInt(version) < OLDEST_POSTGRES) {
    yield {
      detail: `PostgreSQL ${version} is too old.`,
      fix: `Upgrade it to ${OLDEST_POSTGRES} or later.`,
    };
  }
  // A site that is already there must still open.
  const encoding = wrongEncoding(facts);
  if (encoding && !facts.hasSite) yield encoding;
  if (facts.isReplica) {
    yield {
      detail: 'The database is a read-only replica.',
      fix: 'Name the primary in DATABASE_URL.',
    };
  } else if (facts.isReadOnly) {
    yield {
      detail: 'The database is read-only.',
      fix: 'Turn `default_transaction_read_only` off. Some providers turn it on when the disk is full.',
    };
  }
  if (schema === null) {
    yield {
      detail: `The search path (${facts.searchPath}) has no schema that the role ${role} may use.`,
      fix: `Run \`CREATE SCHEMA name AUTHORIZATION ${role}\` for a name in it, or correct search_path.`,
    };
  } else if (facts.mayReadSite === false) {
    yield {
      detail: `The role ${role} may not read the site's tables.`,
      fix: "Use the role that owns Holdout's tables, or hand them over with `REASSIGN OWNED`.",
    };
  } else if (!facts.hasSite && !facts.mayCreateTables) {
    yield {
      detail: `The role ${role} may not create tables.`,
      fix: `As the database's owner, run \`GRANT CREATE ON SCHEMA ${schema} TO ${role}\`.`,
    };
  }
  // BullMQ runs CREATE SCHEMA IF NOT EXISTS at every start, which needs this even if it exists.
  if (hasQueue && !facts.mayCreateSchemas) {
    yield {
      detail: `The role ${role} may not create the schema of the job queue.`,
      fix: `As the database's owner, run \`GRANT CREATE ON DATABASE ${database} TO ${role}\`, or set REDIS_URL.`,
    };
  }
  if (hasQueue && facts.mayUseQueue === false) {
    yield {
      detail: `The role ${role} may not use bullmq, the schema of the job queue.`,
      fix: 'Use the role that owns it, or hand it over with `REASSIGN OWNED`.',
    };
  }
}

/** For a pooler in transaction mode, where Holdout cannot set what it relies on. */
export async function requireUsualSettings(db: DataSource, { role }: DatabaseFacts): Promise<void> {
  const rows = await db.query<{ name: string; setting: string }[]>(
    'SELECT name, setting FROM pg_settings WHERE name = ANY ($1)',
    [RELIED_ON.map(({ name }) => name)],
  );
  const current = new Map(rows.map(({ name, setting }) => [name, setting]));
  const unusual = RELIED_ON.filter(({ name, value, alike }) => {
    const setting = current.get(name) ?? '';
    return setting !== value && !alike?.test(setting);
  });
  if (unusual.length === 0) return;
  const found = unusual.map(({ name }) => `${name} is '${current.get(name)}'`);
  const commands = unusual.map(({ name, value }) => `ALTER ROLE ${role} SET ${name} = '${value}'`);
  throw new UnfitDatabase({
    detail: `Holdout cannot change settings through a pooler in transaction mode, and ${found.join(', ')}.`,
    fix: `Run \`${commands.join('; ')}\` and have the pooler reconnect, or use session mode.`,
  });
}

/** The same pooler keeps Holdout from setting the limit that frees a frozen process's locks. */
export async function missingIdleLimit(
  db: DataSource,
  { role }: DatabaseFacts,
  leaseSeconds: number,
): Promise<Shortfall | undefined> {
  const name = 'idle_in_transaction_session_timeout';
  const [{ value }] = await db.query<{ value: string }[]>('SELECT current_setting($1) AS value', [
    name,
  ]);
  if (value !== '0') return undefined;
  return {
    detail: 'Behind this pooler in transaction mode, a frozen process would keep its locks.',
    fix: `Run \`ALTER ROLE ${role} SET ${name} = '${leaseSeconds}s'\`, and have the pooler reconnect.`,
  };
}
