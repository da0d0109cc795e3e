import pg from 'pg';
import type { EntityManager } from 'typeorm';

export const identifier = (name: string): string => pg.escapeIdentifier(name);

/** TypeORM's table of migrations. It is not copied, since the manifest lists them. */
export const MIGRATIONS_TABLE = 'migrations';

export interface Table {
  name: string;
  columns: { name: string; type: string }[];
}

const OWN_RELATIONS = `
  SELECT c.oid, c.relname::text AS name, c.relkind FROM pg_class c
  JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = current_schema()
  WHERE NOT EXISTS (
    SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')`;

/** Every table of the site's schema. The queue has a schema of its own. */
export function listTables(manager: EntityManager): Promise<Table[]> {
  return manager.query(`
    SELECT r.name, json_agg(
      json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum
    ) AS columns
    FROM (${OWN_RELATIONS}) r JOIN pg_attribute ON attrelid = r.oid
    WHERE relkind = 'r' AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY r.name ORDER BY r.name COLLATE "C"`);
}

export async function listSequences(manager: EntityManager): Promise<string[]> {
  const rows = await manager.query<{ name: string }[]>(
    `SELECT name FROM (${OWN_RELATIONS}) r WHERE relkind = 'S' AND name <> $1 ORDER BY name`,
    [`${MIGRATIONS_TABLE}_id_seq`],
  );
  return rows.map(({ name }) => name);
}
