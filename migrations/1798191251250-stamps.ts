import { SqlMigration } from './sql-migration.js';

const OF_PHASE = 'JOIN phases p ON p.id = phase_id';
const OF_VERSION = `JOIN test_set_versions v ON v.id = test_set_id ${OF_PHASE}`;

/** For each table that boards are made from, the benchmarks of its `changed` rows. */
const OWNERS = {
  benchmarks: 'SELECT id FROM changed',
  phases: 'SELECT benchmark_id FROM changed',
  tracks: 'SELECT benchmark_id FROM changed',
  teams: 'SELECT benchmark_id FROM changed',
  test_set_versions: `SELECT p.benchmark_id FROM changed ${OF_PHASE}`,
  submissions: `SELECT p.benchmark_id FROM changed ${OF_PHASE}`,
  evaluations: `SELECT p.benchmark_id FROM changed ${OF_VERSION} WHERE status = 'scored'`,
  scores: `SELECT p.benchmark_id FROM changed JOIN evaluations e ON e.id = evaluation_id ${OF_VERSION}`,
  boards: `SELECT p.benchmark_id FROM changed ${OF_VERSION}`,
  standings: `SELECT p.benchmark_id FROM changed JOIN boards b ON b.id = board_id ${OF_VERSION}`,
};

/** A new row of these shows on no board until an evaluation is scored. */
const UNSEEN_WHEN_NEW = ['teams', 'submissions'];

const triggers = Object.entries(OWNERS).flatMap(([table, owners]) =>
  [
    ...(UNSEEN_WHEN_NEW.includes(table) ? [] : [['insert', 'new']]),
    ['update', 'old'],
    ['update', 'new'],
    ['delete', 'old'],
  ].map(
    ([event, rows]) => `CREATE TRIGGER restamp_${event}_${rows} AFTER ${event} ON ${table}
    REFERENCING ${rows} TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION restamp($$${owners}$$)`,
  ),
);

export class Stamps extends SqlMigration {
  readonly name = 'Stamps1798191251250';
  readonly statements = [
    `CREATE TABLE "stamps" (
    "id" uuid NOT NULL DEFAULT gen_random_uuid(),
    "benchmark_id" uuid NOT NULL,
    CONSTRAINT "stamps_pkey" PRIMARY KEY ("id"))`,
    `CREATE INDEX "stamps_benchmark_id_idx" ON "stamps"  ("benchmark_id")`,
    `CREATE INDEX "submissions_phase_id_anonymous_until_idx" ON "submissions"  ("phase_id", "anonymous_until") WHERE anonymous_until IS NOT NULL`,
    `CREATE INDEX "evaluations_status_finished_at_idx" ON "evaluations"  ("status", "finished_at") WHERE status = 'failed'`,
    `CREATE FUNCTION restamp() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE
      owner uuid;
    BEGIN
      FOR owner IN EXECUTE format('SELECT DISTINCT * FROM (%s) owners', TG_ARGV[0]) LOOP
        DELETE FROM stamps WHERE id = ANY (ARRAY(
          SELECT id FROM stamps WHERE benchmark_id = owner FOR UPDATE SKIP LOCKED));
        INSERT INTO stamps (benchmark_id) SELECT id FROM benchmarks WHERE id = owner;
      END LOOP;
      RETURN NULL;
    END $$`,
    ...triggers,
  ];
}
