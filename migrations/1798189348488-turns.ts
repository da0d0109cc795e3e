import { SqlMigration } from './sql-migration.js';

export class Turns extends SqlMigration {
  readonly name = 'Turns1798189348488';
  readonly statements = [
    `ALTER TABLE "cleanings" ADD "not_before" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now()`,
    `ALTER TABLE "evaluations" ADD "not_before" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now()`,
    `ALTER TABLE "evaluations" ADD "turn" integer NOT NULL DEFAULT '0'`,
    `ALTER TABLE "imports" ADD "not_before" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now()`,
    `ALTER TABLE "leakage_checks" ADD "not_before" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now()`,
    `ALTER TABLE "reveals" ADD "not_before" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now()`,
    `CREATE INDEX "evaluations_turn_created_at_id_idx" ON "evaluations"  ("turn", "created_at", "id") WHERE status = 'queued'`,
  ];
}
