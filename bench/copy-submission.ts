import type { DataSource } from 'typeorm';

/** Copies a scored submission in the database, which is quicker than scoring it again. Each is a second older than the last. */
export async function copySubmission(db: DataSource, id: string, count: number): Promise<void> {
  const ofEvaluation = `evaluation_id = (SELECT id FROM evaluations WHERE submission_id = '${id}')`;
  const copy = (table: string, where: string, changes: string): string => `
    CREATE TEMP TABLE copied AS SELECT * FROM ${table}, copies WHERE ${where};
    UPDATE copied SET ${changes};
    ALTER TABLE copied DROP copy_id, DROP copy_number;
    INSERT INTO ${table} SELECT * FROM copied;
    DROP TABLE copied;`;
  const older = "received_at = received_at - copy_number * interval '1 second'";
  await db.query(`
    CREATE TEMP TABLE copies AS
      SELECT gen_random_uuid() AS copy_id, copy_number FROM generate_series(1, ${count}) AS copy_number;
    ${copy('submissions', `id = '${id}'`, `id = copy_id, ${older}`)}
    ${copy('evaluations', `submission_id = '${id}'`, 'id = copy_id, submission_id = copy_id')}
    ${copy('scores', ofEvaluation, 'evaluation_id = copy_id')}
    ${copy('replicates', ofEvaluation, 'evaluation_id = copy_id')}
    DROP TABLE copies;`);
}
