import { SqlMigration } from './sql-migration.js';

export class RequestIds extends SqlMigration {
  readonly name = 'RequestIds1798189208442';
  readonly statements = [
    `ALTER TABLE "imports" ADD "request_id" text`,
    `ALTER TABLE "evaluations" ADD "request_id" text`,
    `ALTER TABLE "reveals" ADD "request_id" text`,
    `ALTER TABLE "leakage_checks" ADD "request_id" text`,
    `ALTER TABLE "cleanings" ADD "request_id" text`,
    `CREATE INDEX "evaluations_finished_at_idx" ON "evaluations" ("finished_at") WHERE status = 'scored' AND NOT is_background`,
  ];
}
