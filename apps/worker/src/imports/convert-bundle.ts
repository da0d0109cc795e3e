import {
  holdBlobs,
  PROPOSAL_REPORT,
  PROPOSAL_UPLOAD,
  proposedFrom,
  type Backend,
  type Import,
} from '@holdout/backend';
import type { ProposalChoices } from '@holdout/benchmark';
import type { Lease } from '../jobs/lease.js';
import type { ScorerPool } from '../scorer/scorer-pool.js';

type Converted = Pick<Import, 'slug' | 'definition' | 'files' | 'problems' | 'warnings'>;

/** Turns the job's bundle or labelled file into a definition and its files. No benchmark changes. */
export async function runConversion(
  { blobs }: Backend,
  scorers: ScorerPool,
  lease: Lease,
  job: Import,
): Promise<string | null> {
  const { slug, definition, files, problems, warnings } = job.choices
    ? await runProposal(scorers, job, job.choices)
    : await scorers.run('convertBundle', { file: job.files[0], slug: job.slug || undefined });
  const outcome = { status: 'converted', slug, definition, files, problems, warnings };
  const made = files.map(({ blob }) => blob);
  return lease.finish(
    () => Promise.resolve(outcome),
    async (manager) => {
      if (!(await holdBlobs(manager, blobs, made))) throw new Error('A purge took the new files');
    },
  );
}

async function runProposal(
  scorers: ScorerPool,
  job: Import,
  choices: ProposalChoices,
): Promise<Converted> {
  const upload = proposedFrom(job);
  const files = upload.map((file) => ({ ...file, name: file.name.slice(PROPOSAL_UPLOAD.length) }));
  const made = await scorers.run('propose', { files, choices });
  // A definition publishes its classes, so there is none until they have been sent back.
  const isConfirmed = !made.hasClasses || Boolean(choices.classes?.length);
  return {
    ...made,
    slug: made.definition === null ? '' : made.slug,
    definition: (isConfirmed && made.definition) || '',
    files: [...upload, ...made.files, { name: PROPOSAL_REPORT, ...made.report }],
  };
}
