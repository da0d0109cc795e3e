import { SqlMigration } from './sql-migration.js';

export class Pages extends SqlMigration {
  readonly name = 'Pages1798704974863';
  readonly statements = [`ALTER TABLE "benchmarks" ADD "pages" json NOT NULL DEFAULT '[]'`];
}
