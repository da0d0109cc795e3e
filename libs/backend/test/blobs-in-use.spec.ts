import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '@holdout/testing';

// A blob that blobsInUse overlooks is left out of backups, and then deleted.
it('knows every field of an entity that names a blob: add a new one to the query, then here', () => {
  const folder = join(repositoryRoot, 'libs/backend/src/entities');
  const fields = readdirSync(folder).flatMap((file) =>
    [...readFileSync(join(folder, file), 'utf8').matchAll(/^ +(\w+)[!?]?: .*;$/gm)]
      .filter(([line]) => /blob|StoredFile|VersionSource/i.test(line))
      .map(([, name]) => `${file} ${name}`),
  );
  expect(fields.sort()).toEqual([
    'benchmark.ts downloads',
    'benchmark.ts pages',
    'evaluation.ts programLogBlob',
    'import.ts files',
    'import.ts programLogBlob',
    'leakage-check.ts reports',
    'submission.ts files',
    'test-set-version.ts blob',
    'test-set-version.ts files',
    'test-set-version.ts sampleBlob',
    'test-set-version.ts source',
  ]);
});
