import { SqlMigration } from './sql-migration.js';

export class AppendOnlyAudit extends SqlMigration {
  readonly name = 'AppendOnlyAudit1798175000000';
  readonly statements = [
    `CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
    END $$`,
    `CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()`,
  ];
}
