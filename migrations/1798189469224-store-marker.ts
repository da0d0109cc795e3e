import { SqlMigration } from './sql-migration.js';

export class StoreMarker extends SqlMigration {
  readonly name = 'StoreMarker1798189469224';
  readonly statements = [`ALTER TABLE "site" ADD "has_store" boolean NOT NULL DEFAULT false`];
}
