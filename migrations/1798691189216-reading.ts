import { SqlMigration } from './sql-migration.js';

export class Reading extends SqlMigration {
  readonly name = 'Reading1798691189216';
  readonly statements = [`ALTER TABLE "submissions" ADD "reading" json NOT NULL DEFAULT '{}'`];
}
