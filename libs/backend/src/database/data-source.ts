import { MIGRATIONS } from '@holdout/migrations';
import pg from 'pg';
import { DataSource, getMetadataArgsStorage } from 'typeorm';
import * as entities from '../entities/index.js';
import type { Settings } from './settings.js';
import { SnakeCase } from './snake-case.js';

/** Options for `pg`, which TypeORM and BullMQ both pass on. */
export type Connection = Omit<pg.PoolConfig, 'password'> & {
  /** What each new connection to a server sets for its session. */
  settings?: Settings;
};

const isEntity = (value: unknown): value is new () => object =>
  getMetadataArgsStorage().tables.some(({ target }) => target === value);

export function createDataSource(connection: Connection): DataSource {
  return new DataSource({
    type: 'postgres',
    driver: pg,
    extra: connection,
    entities: Object.values<unknown>(entities).filter(isEntity),
    migrations: MIGRATIONS,
    namingStrategy: new SnakeCase(),
    // Selects gen_random_uuid(), which is built into PostgreSQL 13 and later.
    uuidExtension: 'pgcrypto',
    installExtensions: false,
  });
}
