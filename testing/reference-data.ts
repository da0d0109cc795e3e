import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';

export const repositoryRoot = fileURLToPath(new URL('..', import.meta.url));

const shared = resolve(repositoryRoot, '../shared');
const root = resolve(process.env.HOLDOUT_REFERENCE_DATA ?? join(shared, 'reference'));

if (!existsSync(root) && process.env.CI === 'true' && existsSync(shared)) {
  throw new Error(`No reference data in ${root}: CI may not skip the tests that need it.`);
}

/** `describe`, or `describe.skip` where the real data sets are absent. Read the data only inside a test. */
export const describeWithReference = existsSync(root) ? describe : describe.skip;

export const referencePath = (...parts: string[]) => join(root, ...parts);

/** The file's bytes, unzipped if its name ends in `.gz`. */
export function readReference(...parts: string[]) {
  const path = referencePath(...parts);
  return path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path);
}

export const readReferenceJson = (...parts: string[]): any =>
  JSON.parse(readReference(...parts).toString('utf8'));
