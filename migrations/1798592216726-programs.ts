import { SqlMigration } from './sql-migration.js';

export class Programs extends SqlMigration {
  readonly name = 'Programs1798592216726';
  readonly statements = [
    `ALTER TABLE "users" ADD "may_push_programs" boolean NOT NULL DEFAULT false`,
    `ALTER TABLE "test_set_versions" ADD "environments" text array NOT NULL DEFAULT '{}'`,
    `ALTER TABLE "evaluations" ADD "program_log_blob" text`,
    `ALTER TABLE "heartbeats" ADD "environments" text array NOT NULL DEFAULT '{}'`,
    `ALTER TABLE "heartbeats" ADD "sandbox_problem" text`,
    `ALTER TABLE "imports" ADD "environments" text array NOT NULL DEFAULT '{}'`,
    `ALTER TABLE "imports" ADD "program_log_blob" text`,
  ];
}
