import { SqlMigration } from './sql-migration.js';

export class MadeDue extends SqlMigration {
  readonly name = 'MadeDue1798706128422';
  readonly statements = [`ALTER TABLE "phases" ADD "made_due_at" TIMESTAMP WITH TIME ZONE`];
}
