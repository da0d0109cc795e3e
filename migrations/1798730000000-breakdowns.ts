import type { QueryRunner } from 'typeorm';
import { SqlMigration } from './sql-migration.js';

/** Few, since one result can take megabytes. */
const ROWS_AT_ONCE = 20;

const NEXT_ROWS = `
  SELECT evaluation_id AS id, part, result FROM scores
  WHERE (evaluation_id, part) > ($1, $2) ORDER BY evaluation_id, part LIMIT ${ROWS_AT_ONCE}`;

const REWRITE = `
  UPDATE scores SET result = given.result::json, breakdowns = given.breakdowns::json
  FROM unnest($1::uuid[], $2::text[], $3::text[], $4::text[]) AS given (id, part, result, breakdowns)
  WHERE evaluation_id = given.id AND scores.part = given.part`;

interface Row {
  id: string;
  part: string;
  result: { tasks: Record<string, { breakdown?: unknown }> };
}

function split({
  id,
  part,
  result,
}: Row): Record<'id' | 'part' | 'result' | 'breakdowns', string>[] {
  const breakdowns = Object.entries(result.tasks).flatMap(([name, task]) => {
    const { breakdown } = task;
    delete task.breakdown;
    return breakdown ? [[name, breakdown] as const] : [];
  });
  if (breakdowns.length === 0) return [];
  const moved = JSON.stringify(Object.fromEntries(breakdowns));
  return [{ id, part, result: JSON.stringify(result), breakdowns: moved }];
}

/**
 * Moves each task's breakdown out of `result`. That is not done in SQL, whose JSON functions refuse
 * a whole value if one label in it has a NUL or half a surrogate pair.
 */
export class Breakdowns extends SqlMigration {
  readonly name = 'Breakdowns1798730000000';
  readonly statements = [`ALTER TABLE "scores" ADD "breakdowns" json NOT NULL DEFAULT '{}'`];

  override async up(runner: QueryRunner): Promise<void> {
    await super.up(runner);
    let last = { id: '00000000-0000-0000-0000-000000000000', part: '' };
    for (;;) {
      const rows = await runner.manager.query<Row[]>(NEXT_ROWS, [last.id, last.part]);
      if (rows.length === 0) return;
      last = rows[rows.length - 1];
      const changed = rows.flatMap(split);
      const columns = (['id', 'part', 'result', 'breakdowns'] as const).map((column) =>
        changed.map((row) => row[column]),
      );
      if (changed.length > 0) await runner.query(REWRITE, columns);
    }
  }
}
