import { SqlMigration } from './sql-migration.js';

export class AllTracks extends SqlMigration {
  readonly name = 'AllTracks1798594857775';
  readonly statements = [
    `ALTER TABLE "submissions" DROP CONSTRAINT "submissions_user_id_phase_id_idempotency_key_key"`,
    `ALTER TABLE "submissions" ADD "all_tracks" boolean NOT NULL DEFAULT false`,
    `ALTER TABLE "submissions" ADD CONSTRAINT "submissions_user_id_phase_id_idempotency_key_track_id_key" UNIQUE ("user_id", "phase_id", "idempotency_key", "track_id")`,
  ];
}
