import { SqlMigration } from './sql-migration.js';

export class Events extends SqlMigration {
  readonly name = 'Events1798704802727';
  readonly statements = [
    `CREATE TABLE "events" (
    "id" uuid NOT NULL DEFAULT gen_random_uuid(),
    "created_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(),
    "serial" SERIAL NOT NULL,
    "benchmark_id" uuid NOT NULL,
    "phase_id" uuid,
    "submission_id" uuid,
    "key" text,
    "type" text NOT NULL,
    "data" json NOT NULL,
    "at" TIMESTAMP WITH TIME ZONE NOT NULL,
    "edited_at" TIMESTAMP WITH TIME ZONE,
    CONSTRAINT "events_submission_id_key_key" UNIQUE ("submission_id", "key"),
    CONSTRAINT "events_pkey" PRIMARY KEY ("id"))`,
    `CREATE INDEX "events_phase_id_idx" ON "events"  ("phase_id")`,
    `CREATE INDEX "events_benchmark_id_type_serial_idx" ON "events"  ("benchmark_id", "type", "serial")`,
    `ALTER TABLE "events" ADD CONSTRAINT "events_benchmark_id_fkey" FOREIGN KEY ("benchmark_id") REFERENCES "benchmarks"("id") ON DELETE CASCADE ON UPDATE NO ACTION`,
    `ALTER TABLE "events" ADD CONSTRAINT "events_phase_id_fkey" FOREIGN KEY ("phase_id") REFERENCES "phases"("id") ON DELETE CASCADE ON UPDATE NO ACTION`,
    `ALTER TABLE "events" ADD CONSTRAINT "events_submission_id_fkey" FOREIGN KEY ("submission_id") REFERENCES "submissions"("id") ON DELETE CASCADE ON UPDATE NO ACTION`,
  ];
}
