import { dataOf, type Schemas } from '@holdout/client';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { api, withQuery } from '../../api.js';
import { Checkbox } from '../../ui/form.js';
import { ErrorNote } from '../../ui/loaded.js';
import { useUpload } from '../../ui/upload.js';
import { readBenchmarks } from '../every-page.js';
import { JobProgress } from '../job.js';
import { NeededFiles, planOf, type Chosen } from './needed-files.js';

type Import = Schemas['Import'];

interface Props {
  text: string;
  /** What the check found in that text. */
  found: Schemas['DefinitionCheck'];
  isNew: boolean;
  chosen: Chosen;
  onChosen: (chosen: Chosen) => void;
}

export function Push({ text, found, isNew, chosen, onChosen }: Props): ReactNode {
  const { slug } = found;
  const plan = planOf(found.files, chosen);
  const upload = useUpload<Import>();
  const [taken, setTaken] = useState<string>();
  const [overwrites, setOverwrites] = useState(false);
  const push = useMutation({
    mutationFn: async (): Promise<Import> => {
      const open = plan.rows.filter(
        ({ picked, rivals, held, role }) => !picked && (rivals ?? (!held && role !== 'audit')),
      );
      if (open.length > 0) {
        throw new Error(
          `Nothing was sent. Choose a file for ${open.map(({ path }) => path).join(', ')}.`,
        );
      }
      if (isNew && !overwrites) {
        const existing = (await readBenchmarks()).find((one) => one.slug === slug);
        setTaken(existing?.title);
        if (existing) {
          throw new Error(
            `Nothing was sent: the slug ${slug} is taken. Change it, or tick the box to overwrite.`,
          );
        }
      }
      return upload.send({
        url: `/api/v1/benchmarks/${slug}/imports?keepFiles=true`,
        fields: { definition: text },
        files: plan.rows.flatMap(({ path, picked }) =>
          picked ? [{ path: encodeURIComponent(path), file: picked.file }] : [],
        ),
      });
    },
  });
  const { data: job, error, isPending } = push;
  const choose = (next: Chosen): void => {
    // The outcome of other files would seem to be that of these.
    if (!isPending) push.reset();
    onChosen(next);
  };
  return (
    <>
      <NeededFiles plan={plan} chosen={chosen} onChange={choose} />
      {taken !== undefined && (
        <Checkbox
          label={`Overwrite the existing benchmark “${taken}”`}
          hint="This replaces its definition. Its entries stay, and changed labels make a new version."
          checked={overwrites}
          onChange={({ target }) => setOverwrites(target.checked)}
        />
      )}
      <button
        type="button"
        className="primary"
        aria-disabled={isPending}
        onClick={() => isPending || push.mutate()}
      >
        {isNew && !overwrites ? 'Create the benchmark' : 'Push'}
      </button>
      {upload.bar}
      {error && <ErrorNote error={error} />}
      {job && (
        <JobProgress
          job={job}
          read={() => dataOf(api.GET('/api/v1/imports/{id}', { params: { path: { id: job.id } } }))}
          waiting="The files are stored, and a worker checks them."
          refused="The push changed nothing."
          done={(done) => <Pushed {...done} />}
        />
      )}
    </>
  );
}

function Pushed({ slug, versions }: Import): ReactNode {
  return (
    <>
      <p>
        <strong>Pushed.</strong> <Link to={`/benchmarks/${slug}`}>Open the benchmark</Link>
      </p>
      {versions.map(({ phase, version, isNew, isLive }) => (
        <p key={phase}>
          Phase {phase}:{' '}
          {isNew ? `version ${version} is new` : `the test set is the same as version ${version}`}
          {isLive ? ', and it is live.' : ', and it is not live. '}
          {!isLive && (
            <Link to={withQuery(`/benchmarks/${slug}/manage/versions`, { phase })}>
              Preview and switch
            </Link>
          )}
        </p>
      ))}
    </>
  );
}
