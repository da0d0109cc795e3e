import { SqlMigration } from './sql-migration.js';

// What happened before the upgrade is not news, so today's statuses and leaders count as told.

const TOLD_STATUSES = `
  UPDATE phases SET told_status =
    CASE WHEN now() < opens THEN 'upcoming' WHEN now() > closes THEN 'closed' ELSE 'open' END`;

const TOLD_LEADERS = `
  INSERT INTO leaders (phase_id, track_id, submission_id)
  SELECT DISTINCT ON (p.id, b.track_id) p.id, b.track_id, s.id
  FROM phases p
  JOIN test_set_versions v ON v.phase_id = p.id AND v.version = p.live_version
  JOIN boards b ON b.test_set_id = v.id
   AND b.kind = CASE WHEN p.reveals > 0 THEN 'revealed' ELSE 'open' END
  JOIN standings st ON st.board_id = b.id AND st.scope = 'best' AND st.sort = 'median'
  CROSS JOIN unnest(st.evaluation_ids) WITH ORDINALITY AS ranked (evaluation_id, place)
  JOIN evaluations e ON e.id = ranked.evaluation_id
  JOIN submissions s ON s.id = e.submission_id AND NOT s.is_baseline
  WHERE NOT v.withheld::jsonb ? CASE WHEN p.reveals > 0 THEN 'sealed' ELSE 'open' END
  ORDER BY p.id, b.track_id, ranked.place`;

export class Leaders extends SqlMigration {
  readonly name = 'Leaders1798705100000';
  readonly statements = [
    `CREATE TABLE "leaders" (
    "phase_id" uuid NOT NULL,
    "track_id" uuid NOT NULL,
    "submission_id" uuid NOT NULL,
    CONSTRAINT "leaders_pkey" PRIMARY KEY ("phase_id", "track_id"))`,
    `CREATE INDEX "leaders_submission_id_idx" ON "leaders"  ("submission_id")`,
    `ALTER TABLE "phases" ADD "told_status" text NOT NULL DEFAULT 'upcoming'`,
    `ALTER TABLE "leaders" ADD CONSTRAINT "leaders_phase_id_fkey" FOREIGN KEY ("phase_id") REFERENCES "phases"("id") ON DELETE CASCADE ON UPDATE NO ACTION`,
    `ALTER TABLE "leaders" ADD CONSTRAINT "leaders_track_id_fkey" FOREIGN KEY ("track_id") REFERENCES "tracks"("id") ON DELETE CASCADE ON UPDATE NO ACTION`,
    `ALTER TABLE "leaders" ADD CONSTRAINT "leaders_submission_id_fkey" FOREIGN KEY ("submission_id") REFERENCES "submissions"("id") ON DELETE CASCADE ON UPDATE NO ACTION`,
    TOLD_STATUSES,
    TOLD_LEADERS,
  ];
}
