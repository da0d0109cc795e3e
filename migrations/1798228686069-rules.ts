import { SqlMigration } from './sql-migration.js';

/** Fills the new columns from what 0.1.0 stored. */
const CARRY_OVER = [
  `UPDATE phases p SET pushed_version = coalesce((
    SELECT (pushed ->> 'version')::int
    FROM imports i JOIN benchmarks b ON b.slug = i.slug, json_array_elements(i.versions) pushed
    WHERE b.id = p.benchmark_id AND i.status = 'imported' AND pushed ->> 'phase' = p.name
    ORDER BY i.finished_at DESC LIMIT 1), live_version)`,

  // Revealed entries show on the live version, whichever one the reveal was on.
  `UPDATE phases p SET revealed_at = last.created_at, revealed_version = CASE
    WHEN EXISTS (SELECT FROM submissions WHERE phase_id = p.id AND revealed_in IS NOT NULL)
    THEN p.live_version ELSE last.version END
  FROM (SELECT DISTINCT ON (phase_id) * FROM reveals WHERE status = 'revealed'
        ORDER BY phase_id, created_at DESC) last
  WHERE last.phase_id = p.id`,
  // From the latest reveal and not the first, so that nothing revealed becomes late.
  `UPDATE phases p SET settled_at = revealed_at WHERE closes < revealed_at AND EXISTS (
    SELECT FROM submissions WHERE phase_id = p.id AND revealed_in IS NOT NULL AND NOT is_baseline)`,
  // A reveal that the clock made too early is made again at the deadline, if that is still to come.
  `UPDATE phases p SET handled_reveal_at = reveal_at
  WHERE NOT coalesce(closes > now(), false) AND EXISTS (
    SELECT FROM reveals
    WHERE phase_id = p.id AND scheduled_for = p.reveal_at AND status IN ('revealed', 'failed'))`,

  // What an earlier reveal showed is on the board of all entries again, but is not final.
  `UPDATE submissions s SET revealed_as_final = false FROM phases p
  WHERE p.id = s.phase_id AND s.revealed_in < p.reveals AND NOT s.is_baseline
    AND s.disqualified_for IS NULL`,
  `UPDATE submissions s SET revealed_as_final = true FROM phases p
  WHERE p.id = s.phase_id AND s.disqualified_for IS NOT NULL AND s.revealed_in IS NULL
    AND s.received_at <= p.revealed_at`,
  `UPDATE submissions s SET chosen_at = NULL WHERE chosen_at IS NOT NULL AND (NOT is_public OR EXISTS (
    SELECT FROM submissions o
    WHERE (o.team_id, o.phase_id, o.track_id) = (s.team_id, s.phase_id, s.track_id)
      AND o.chosen_at > s.chosen_at AND o.is_public AND o.withdrawn_at IS NULL
      AND o.disqualified_for IS NULL))`,

  `UPDATE submissions s SET ranks_apart = true FROM phases p JOIN benchmarks b ON b.id = p.benchmark_id
  WHERE p.id = s.phase_id AND s.anonymous_until > now() AND b.status <> 'archived'`,
  `UPDATE boards SET revision = revision + 1 WHERE test_set_id IN (
    SELECT v.id FROM test_set_versions v JOIN phases p ON p.id = v.phase_id
    WHERE p.reveals > 0 OR EXISTS (SELECT FROM submissions WHERE phase_id = p.id AND ranks_apart))`,
];

export class Rules extends SqlMigration {
  readonly name = 'Rules1798228686069';
  readonly statements = [
    `CREATE TABLE "label_comparisons" (
    "slug" text NOT NULL,
    "shown" text NOT NULL,
    "hidden" text NOT NULL,
    "matches" json NOT NULL,
    CONSTRAINT "label_comparisons_pkey" PRIMARY KEY ("slug", "shown", "hidden"))`,
    `ALTER TABLE "benchmarks" ADD "withheld_downloads" json NOT NULL DEFAULT '[]'`,
    `ALTER TABLE "benchmarks" ADD "revision" integer NOT NULL DEFAULT '1'`,
    `ALTER TABLE "phases" ADD "pushed_version" integer NOT NULL DEFAULT '0'`,
    `ALTER TABLE "phases" ADD "revealed_at" TIMESTAMP WITH TIME ZONE`,
    `ALTER TABLE "phases" ADD "revealed_version" integer`,
    `ALTER TABLE "phases" ADD "settled_at" TIMESTAMP WITH TIME ZONE`,
    `ALTER TABLE "phases" ADD "handled_reveal_at" TIMESTAMP WITH TIME ZONE`,
    `ALTER TABLE "test_set_versions" ADD "withheld" json NOT NULL DEFAULT '[]'`,
    `ALTER TABLE "submissions" ADD "ranks_apart" boolean NOT NULL DEFAULT false`,
    `ALTER TABLE "submissions" ADD "recorded_team_name" text`,
    `ALTER TABLE "submissions" ADD "recorded_member_ids" uuid array`,
    `ALTER TABLE "imports" ADD "dry_run" boolean NOT NULL DEFAULT false`,
    `ALTER TABLE "imports" ADD "based_on" integer`,
    `ALTER TABLE "imports" ADD "revision" integer`,
    `ALTER TABLE "imports" ADD "changes" json NOT NULL DEFAULT '[]'`,
    `ALTER TABLE "reveals" ADD "requested_by" uuid`,
    ...CARRY_OVER,
  ];
}
