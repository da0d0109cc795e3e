import type { MigrationInterface, QueryRunner } from 'typeorm';

export abstract class SqlMigration implements MigrationInterface {
  /** Ends in the timestamp that orders it. Written out, because bundling may rename the class. */
  abstract readonly name: string;
  abstract readonly statements: string[];

  async up(runner: QueryRunner): Promise<void> {
    for (const statement of this.statements) await runner.query(statement);
  }

  down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
