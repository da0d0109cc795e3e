import { SqlMigration } from './sql-migration.js';

export class StoreProblem extends SqlMigration {
  readonly name = 'StoreProblem1798717200000';
  readonly statements = [`ALTER TABLE "heartbeats" ADD "store_problem" text`];
}
