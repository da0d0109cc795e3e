import { SqlMigration } from './sql-migration.js';

export class Canary extends SqlMigration {
  readonly name = 'Canary1798187610322';
  readonly statements = [
    `ALTER TABLE "benchmarks" ADD "canary" text NOT NULL DEFAULT ''`,
    `ALTER TABLE "phases" ADD "inputs_published" text`,
  ];
}
