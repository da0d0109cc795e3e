import { SqlMigration } from './sql-migration.js';

const OWNERS = `SELECT p.benchmark_id FROM changed JOIN evaluations e ON e.id = evaluation_id
  JOIN test_set_versions v ON v.id = test_set_id JOIN phases p ON p.id = phase_id`;

/** A board that is sorted by a slice reads the table, so each change restamps its benchmark. */
const triggers = [
  ['insert', 'new'],
  ['update', 'old'],
  ['update', 'new'],
  ['delete', 'old'],
].map(
  ([event, rows]) => `CREATE TRIGGER restamp_${event}_${rows} AFTER ${event} ON slice_scores
    REFERENCING ${rows} TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION restamp($$${OWNERS}$$)`,
);

export class SliceScores extends SqlMigration {
  readonly name = 'SliceScores1798594801026';
  readonly statements = [
    `CREATE TABLE "slice_scores" (
    "evaluation_id" uuid NOT NULL,
    "part" text NOT NULL,
    "slice_id" text NOT NULL,
    "position" integer NOT NULL,
    "slice" json NOT NULL,
    "score" json,
    "spread" json,
    CONSTRAINT "slice_scores_pkey" PRIMARY KEY ("evaluation_id", "part", "slice_id"))`,
    `ALTER TABLE "slice_scores" ADD CONSTRAINT "slice_scores_evaluation_id_fkey" FOREIGN KEY ("evaluation_id") REFERENCES "evaluations"("id") ON DELETE CASCADE ON UPDATE NO ACTION`,
    ...triggers,
  ];
}
