import { quote } from '@holdout/formats';
import type { EntityManager } from 'typeorm';
import {
  identifier,
  listSequences,
  listTables,
  MIGRATIONS_TABLE,
  type Table,
} from './catalogue.js';
import { damaged, type Manifest, type Row } from './format.js';

/**
 * Fills the schema of an archive's migrations, inside one transaction and as the tables' owner.
 * The archive's names only choose among the catalogue's, so none of its text becomes SQL.
 */
export class RowLoader {
  private constructor(
    private readonly manager: EntityManager,
    private readonly manifest: Manifest,
    private readonly tables: Map<string, Table>,
    private readonly foreignKeys: ForeignKey[],
  ) {}

  /** Turns foreign keys and triggers off, so that rows load unchanged and in any order. */
  static async begin(manager: EntityManager, manifest: Manifest): Promise<RowLoader> {
    const present = (await listTables(manager)).filter(({ name }) => name !== MIGRATIONS_TABLE);
    const tables = new Map(manifest.tables.map((table) => [table.name, match(table, present)]));
    const foreignKeys = await manager.query<ForeignKey[]>(
      `SELECT conrelid::regclass::text AS owner, quote_ident(conname) AS name,
         pg_get_constraintdef(c.oid) AS definition
       FROM pg_constraint c JOIN pg_namespace n ON n.oid = connamespace
       WHERE contype = 'f' AND nspname = current_schema() ORDER BY c.oid`,
    );
    for (const { owner, name } of foreignKeys) {
      await manager.query(`ALTER TABLE ${owner} DROP CONSTRAINT ${name}`);
    }
    for (const { name } of tables.values()) {
      await manager.query(`ALTER TABLE ${identifier(name)} DISABLE TRIGGER USER`);
      // Delete the rows that migrations inserted, since the archive has them too.
      await manager.query(`DELETE FROM ${identifier(name)}`);
    }
    return new RowLoader(manager, manifest, tables, foreignKeys);
  }

  async load(table: string, rows: Row[]): Promise<void> {
    const { name, columns } = this.tables.get(table)!;
    const list = (item: (column: Table['columns'][number], at: number) => string): string =>
      columns.map(item).join(', ');
    await this.manager.query(
      `INSERT INTO ${identifier(name)} (${list((column) => identifier(column.name))})
       OVERRIDING SYSTEM VALUE SELECT ${list(({ type }, at) => `c${at}::${type}`)}
       FROM unnest(${list((_, at) => `$${at + 1}::text[]`)}) AS given (${list((_, at) => `c${at}`)})`,
      columns.map((_, at) => rows.map((row) => row[at])),
    );
  }

  /** Putting the foreign keys back checks every row against them. */
  async finish(): Promise<void> {
    const { manager } = this;
    for (const { owner, name, definition } of this.foreignKeys) {
      await manager.query(`ALTER TABLE ${owner} ADD CONSTRAINT ${name} ${definition}`);
    }
    for (const { name } of this.tables.values()) {
      await manager.query(`ALTER TABLE ${identifier(name)} ENABLE TRIGGER USER`);
      await manager.query(`ANALYZE ${identifier(name)}`);
    }
    const present = await listSequences(manager);
    for (const { name, value, isCalled } of this.manifest.sequences) {
      if (!present.includes(name)) throw damaged(`its migrations make no sequence ${quote(name)}`);
      await manager.query('SELECT setval($1, $2, $3)', [identifier(name), value, isCalled]);
    }
  }
}

interface ForeignKey {
  owner: string;
  name: string;
  definition: string;
}

/** The catalogue's table, with its columns in the archive's order. */
function match({ name, columns }: Manifest['tables'][number], present: Table[]): Table {
  const table = present.find((other) => other.name === name);
  if (!table) throw damaged(`its migrations make no table ${quote(name)}`);
  const sorted = (names: string[]): string => JSON.stringify(names.toSorted());
  if (sorted(columns) !== sorted(table.columns.map((column) => column.name))) {
    throw damaged(`the table ${quote(name)} has other columns than its migrations make`);
  }
  const place = (column: { name: string }): number => columns.indexOf(column.name);
  return { name: table.name, columns: table.columns.toSorted((a, b) => place(a) - place(b)) };
}
