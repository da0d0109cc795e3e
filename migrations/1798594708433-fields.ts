import { SqlMigration } from './sql-migration.js';

export class Fields extends SqlMigration {
  readonly name = 'Fields1798594708433';
  readonly statements = [
    `ALTER TABLE "benchmarks" ADD "fields" json NOT NULL DEFAULT '[]'`,
    `ALTER TABLE "submissions" ADD "answers" json NOT NULL DEFAULT '{}'`,
  ];
}
