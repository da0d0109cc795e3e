import { MigrationExecutor, type DataSource } from 'typeorm';
import { StartError } from '../config/start-error.js';
import { withoutTimeouts } from './connection.js';
import { explainPrivilege } from './remedies.js';

export const MIGRATION_LOCK = 0x686f6c64;

/** Brings the schema up to date. Of processes that start together, one does the work. */
export async function migrate(db: DataSource): Promise<void> {
  await db.transaction((manager) =>
    withoutTimeouts(manager, async () => {
      await manager.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
      const executor = new MigrationExecutor(db, manager.queryRunner);
      const known = new Set(db.migrations.map(({ name }) => name));
      if ((await executor.getExecutedMigrations()).some(({ name }) => !known.has(name))) {
        throw new StartError('The database belongs to a newer Holdout than this one. Upgrade it.');
      }
      await executor.executePendingMigrations();
    }).catch(explainPrivilege),
  );
}
