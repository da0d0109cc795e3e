import { MIGRATIONS } from '@holdout/migrations';
import pg from 'pg';
import { DataSource } from 'typeorm';
import { ENTITIES } from '../entities/index.js';
import { SnakeCase } from './snake-case.js';

/** Options for `pg`, which TypeORM and BullMQ both pass on. */
export type Connection = Omit<pg.PoolConfig, 'password'>;

export function createDataSource(connection: Connection): DataSource {
  return new DataSource({
    type: 'postgres',
    driver: pg,
    extra: connection,
    entities: ENTITIES,
    migrations: MIGRATIONS,
    namingStrategy: new SnakeCase(),
    // Selects gen_random_uuid(), which is built into PostgreSQL 13 and later.
    uuidExtension: 'pgcrypto',
    installExtensions: false,
  });
}
