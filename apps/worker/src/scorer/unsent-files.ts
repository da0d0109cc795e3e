import type { StoredFile } from '@holdout/backend/blobs';
import { quoteSome, type Problem } from '@holdout/formats';

/** A push goes ahead without the files that only an audit reads. */
export function unsentFiles(paths: string[], files: StoredFile[]): Problem[] {
  const unsent = paths.filter((path) => !files.some(({ name }) => name === path));
  if (unsent.length === 0) return [];
  const message =
    `The leakage audit needs ${quoteSome(unsent)}, which the push did not include. Check the ` +
    'path and push again, or run `holdout audit` where the files are.';
  return [{ code: 'audit-file-missing', message }];
}
