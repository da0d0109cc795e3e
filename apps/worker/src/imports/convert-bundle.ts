import { holdBlobs, type Backend, type Import } from '@holdout/backend';
import type { Lease } from '../jobs/lease.js';
import type { ScorerPool } from '../scorer/scorer-pool.js';

/** Replaces the job's bundle with a definition and its files. No benchmark changes. */
export async function runConversion(
  { blobs }: Backend,
  scorers: ScorerPool,
  lease: Lease,
  job: Import,
): Promise<string | null> {
  const input = { file: job.files[0], slug: job.slug || undefined };
  const { slug, definition, files, problems, warnings } = await scorers.run('convertBundle', input);
  const outcome = { status: 'converted', slug, definition, files, problems, warnings };
  const made = files.map(({ blob }) => blob);
  return lease.finish(
    () => Promise.resolve(outcome),
    async (manager) => {
      if (!(await holdBlobs(manager, blobs, made))) throw new Error('A purge took the new files');
    },
  );
}
