import { SqlMigration } from './sql-migration.js';

/**
 * 0.1.0 wrote each reveal's number over the one before, so only the latest reveal's final entries can be
 * told. A board of an earlier one would lack the teams whose entry was revealed again.
 */
const CARRY_OVER = [
  `UPDATE phases SET reveal_times = array_fill(NULL::timestamptz, ARRAY[reveals - 1]) || revealed_at
  WHERE reveals > 0`,
  `UPDATE submissions s SET final_in = ARRAY[p.reveals] FROM phases p
  WHERE p.id = s.phase_id AND s.revealed_as_final AND s.revealed_in IS NOT NULL
    AND (s.disqualified_for IS NULL OR s.revealed_in = p.reveals)`,
];

/** A board says when the next reveal is due, and counts those of each team's members. */
const OWNERS = {
  extensions: 'SELECT p.benchmark_id FROM changed JOIN phases p ON p.id = phase_id',
  team_members: 'SELECT benchmark_id FROM changed',
};

const triggers = Object.entries(OWNERS).flatMap(([table, owners]) =>
  [
    ['insert', 'new'],
    ['update', 'old'],
    ['update', 'new'],
    ['delete', 'old'],
  ].map(
    ([event, rows]) => `CREATE TRIGGER restamp_${event}_${rows} AFTER ${event} ON ${table}
    REFERENCING ${rows} TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION restamp($$${owners}$$)`,
  ),
);

export class Schedule extends SqlMigration {
  readonly name = 'Schedule1798705122019';
  readonly statements = [
    `ALTER TABLE "phases" ADD "reveal_every" text`,
    `ALTER TABLE "phases" ADD "period_end" TIMESTAMP WITH TIME ZONE`,
    `ALTER TABLE "phases" ADD "reveal_times" TIMESTAMP WITH TIME ZONE array NOT NULL DEFAULT '{}'`,
    `ALTER TABLE "submissions" ADD "final_in" integer array NOT NULL DEFAULT '{}'`,
    ...CARRY_OVER,
    ...triggers,
  ];
}
