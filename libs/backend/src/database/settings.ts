export type Settings = Record<string, string>;

/**
 * The settings that decide how values are written and read, and what a transaction sees. A server,
 * a database, a role or DATABASE_URL may give any of them another value, so we set them ourselves.
 * `alike` matches the values that do as well, for where we cannot.
 */
export const RELIED_ON: { name: string; value: string; alike?: RegExp }[] = [
  // `pg` reads a time in any other style as null.
  { name: 'DateStyle', value: 'ISO, YMD', alike: /^ISO/ },
  { name: 'TimeZone', value: 'UTC', alike: /./ },
  // No query returns an interval.
  { name: 'IntervalStyle', value: 'postgres', alike: /./ },
  // Below 1, PostgreSQL rounds every score that it sends.
  { name: 'extra_float_digits', value: '3', alike: /^[123]$/ },
  // `pg` reads both formats.
  { name: 'bytea_output', value: 'hex', alike: /^escape$/ },
  { name: 'client_encoding', value: 'UTF8' },
  { name: 'standard_conforming_strings', value: 'on' },
  { name: 'array_nulls', value: 'on' },
  // Whoever has waited for a lock must see what its last holder wrote, or a quota is spent twice.
  { name: 'default_transaction_isolation', value: 'read committed' },
];

export const USUAL_SETTINGS: Settings = Object.fromEntries(
  RELIED_ON.map(({ name, value }) => [name, value]),
);

const NO_TIME_LIMITS: Settings = {
  statement_timeout: '0',
  lock_timeout: '0',
  idle_in_transaction_session_timeout: '0',
  transaction_timeout: '0',
};

interface Queryable {
  query(text: string, values: unknown[]): Promise<unknown>;
}

/** It goes through pg_settings, which leaves out the settings that an older PostgreSQL lacks. */
export async function applySettings(
  on: Queryable,
  settings: Settings,
  scope: 'session' | 'transaction',
): Promise<void> {
  await on.query(
    'SELECT set_config(name, value, $2) FROM pg_settings JOIN json_each_text($1) ON key = name',
    [JSON.stringify(settings), scope === 'transaction'],
  );
}

/** Until the open transaction ends, values have their usual form and the server sets no time limit. */
export const prepareLongTransaction = (on: Queryable): Promise<void> =>
  applySettings(on, { ...USUAL_SETTINGS, ...NO_TIME_LIMITS }, 'transaction');
