import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = (program: string) =>
  (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));

const hasServers =
  onPath('redis-server') && (onPath('initdb') || existsSync('/usr/lib/postgresql'));

/** For a test that starts PostgreSQL or Redis on any stack. Without them it is skipped, except in CI. */
export const itWithServers = hasServers || process.env.CI ? it : it.skip;
