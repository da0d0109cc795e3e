import { postgresProgram } from './databases.js';
import { findProgram } from './find-program.js';

export const hasServers = Boolean(findProgram('redis-server') && postgresProgram('initdb'));

/** For a test that starts PostgreSQL or Redis on any stack. Without them it is skipped, except in CI. */
export const itWithServers = hasServers || process.env.CI ? it : it.skip;
