import { SqlMigration } from './sql-migration.js';

export class Outbox extends SqlMigration {
  readonly name = 'Outbox1798704904718';
  readonly statements = [
    `CREATE TABLE "webhooks" (
    "id" uuid NOT NULL DEFAULT gen_random_uuid(),
    "created_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(),
    "origin" text NOT NULL,
    "encrypted_target" bytea NOT NULL,
    "benchmark_id" uuid,
    "events" text array NOT NULL,
    "format" text NOT NULL,
    "is_disabled" boolean NOT NULL DEFAULT false,
    CONSTRAINT "webhooks_pkey" PRIMARY KEY ("id"))`,
    `CREATE TABLE "deliveries" (
    "id" uuid NOT NULL DEFAULT gen_random_uuid(),
    "created_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(),
    "position" bigint GENERATED ALWAYS AS IDENTITY NOT NULL,
    "user_id" uuid,
    "webhook_id" uuid,
    "event_id" uuid,
    "purpose" text NOT NULL,
    "status" text NOT NULL DEFAULT 'waiting',
    "attempts" integer NOT NULL DEFAULT '0',
    "due_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(),
    "queued_at" TIMESTAMP WITH TIME ZONE NOT NULL DEFAULT now(),
    "finished_at" TIMESTAMP WITH TIME ZONE,
    "error" text,
    "response_code" integer,
    CONSTRAINT "deliveries_position_key" UNIQUE ("position"),
    CONSTRAINT "deliveries_have_one_receiver" CHECK ((user_id IS NULL) <> (webhook_id IS NULL)),
    CONSTRAINT "deliveries_pkey" PRIMARY KEY ("id"))`,
    `CREATE INDEX "deliveries_user_id_idx" ON "deliveries"  ("user_id")`,
    `CREATE INDEX "deliveries_webhook_id_idx" ON "deliveries"  ("webhook_id")`,
    `CREATE INDEX "deliveries_event_id_idx" ON "deliveries"  ("event_id")`,
    `CREATE INDEX "deliveries_finished_at_idx" ON "deliveries"  ("finished_at")`,
    `CREATE INDEX "deliveries_webhook_id_position_idx" ON "deliveries"  ("webhook_id", "position") WHERE finished_at IS NULL`,
    `ALTER TABLE "webhooks" ADD CONSTRAINT "webhooks_benchmark_id_fkey" FOREIGN KEY ("benchmark_id") REFERENCES "benchmarks"("id") ON DELETE CASCADE ON UPDATE NO ACTION`,
    `ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE NO ACTION`,
    `ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_webhook_id_fkey" FOREIGN KEY ("webhook_id") REFERENCES "webhooks"("id") ON DELETE CASCADE ON UPDATE NO ACTION`,
    `ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_event_id_fkey" FOREIGN KEY ("event_id") REFERENCES "events"("id") ON DELETE CASCADE ON UPDATE NO ACTION`,
    `INSERT INTO deliveries (id, created_at, user_id, purpose, attempts, due_at)
    SELECT id, created_at, user_id, purpose, attempts, due_at FROM mails ORDER BY created_at`,
    `DROP TABLE mails`,
  ];
}
