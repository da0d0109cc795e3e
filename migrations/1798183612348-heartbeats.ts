import { SqlMigration } from './sql-migration.js';

export class Heartbeats extends SqlMigration {
  readonly name = 'Heartbeats1798183612348';
  readonly statements = [
    `CREATE TABLE "heartbeats" (
    "id" uuid NOT NULL,
    "host" text NOT NULL,
    "pid" integer NOT NULL,
    "concurrency" integer NOT NULL,
    "started_at" TIMESTAMP WITH TIME ZONE NOT NULL,
    "seen_at" TIMESTAMP WITH TIME ZONE NOT NULL,
    CONSTRAINT "heartbeats_pkey" PRIMARY KEY ("id"))`,
  ];
}
