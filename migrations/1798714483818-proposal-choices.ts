import { SqlMigration } from './sql-migration.js';

export class ProposalChoices extends SqlMigration {
  readonly name = 'ProposalChoices1798714483818';
  readonly statements = [`ALTER TABLE "imports" ADD "choices" json`];
}
