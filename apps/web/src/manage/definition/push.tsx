import { dataOf, isUnfinished, type Schemas } from '@holdout/client';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, useAction, withQuery } from '../../api.js';
import { ErrorNote } from '../../ui/loaded.js';
import { ProgramLog } from '../../ui/program-log.js';
import { useUpload } from '../../ui/upload.js';
import { DoneNote, JobProgress } from '../job.js';
import type { Bundle } from './bundle-import.js';
import { planOf, unsettled, type Chosen } from './chosen-files.js';
import { fileOf } from './folders.js';
import { NeededFiles } from './needed-files.js';
import { Review } from './review.js';
import { StalePush } from './stale-push.js';
import type { Source } from './use-definition.js';

type Import = Schemas['Import'];

const WAIT_SECONDS = 20;

const readImport = (id: string, wait?: number): Promise<Import> =>
  dataOf(api.GET('/api/v1/imports/{id}', { params: { path: { id }, query: { wait } } }));

async function setTerms(slug: string, terms: string): Promise<void> {
  const request = { params: { path: { slug } }, body: { terms } };
  await dataOf(api.PATCH('/api/v1/benchmarks/{slug}/rules', request)).catch((cause: Error) => {
    throw new Error(
      `It is pushed, but the terms are not set. Add them under Rules. ${cause.message}`,
    );
  });
}

interface Props {
  text: string;
  /** What the check found in that text. */
  found: Schemas['DefinitionCheck'];
  /** The revision that the text was edited from, or 0 for a new benchmark. */
  basedOn?: number;
  chosen: Chosen;
  /** It supplies the files that are not chosen, and the terms. */
  bundle?: Pick<Bundle, 'id'> & Partial<Pick<Bundle, 'terms'>>;
  /** Without it, no files are listed or taken. */
  onChosen?: (chosen: Chosen) => void;
  onPushed: (job: Import) => void;
  /** The organiser wants to edit this definition in place of their own text. Without it, they may not. */
  onTake?: (current: Source) => void;
}

/** A dry run first, and then, on confirmation, the push of exactly what it checked. */
export function Push(props: Props): ReactNode {
  const { text, found, basedOn, chosen, bundle, onChosen, onPushed, onTake } = props;
  const { slug } = found;
  const plan = planOf(found.files, chosen);
  const upload = useUpload<Import>();
  const dryRun = useMutation({
    mutationFn: async (revision: number | undefined): Promise<Import> => {
      const open = unsettled(plan);
      if (open.length > 0)
        throw new Error(`Nothing was sent. Choose a file for ${open.join(', ')}.`);
      const files = [];
      for (const { path, picked } of plan.rows) {
        if (picked) files.push({ path: encodeURIComponent(path), file: await fileOf(picked) });
      }
      const query = { keepFiles: 'true', dryRun: 'true', basedOn: revision, bundle: bundle?.id };
      return upload.send({
        url: withQuery(`/api/v1/benchmarks/${slug}/imports`, query),
        fields: { definition: text },
        files,
      });
    },
  });
  // It waits here, so that the page learns its new revision even if the text is edited meanwhile.
  const push = useAction(async ({ id }: Import): Promise<Import> => {
    const params = { path: { id } };
    let job = await dataOf(api.POST('/api/v1/imports/{id}/confirmation', { params }));
    while (isUnfinished(job)) job = await readImport(job.id, WAIT_SECONDS);
    if (job.status !== 'imported') return job;
    onPushed(job);
    if (bundle?.terms) await setTerms(slug, bundle.terms);
    return job;
  });
  const clear = (): void => {
    dryRun.reset();
    push.reset();
  };
  const start = (revision?: number): void => {
    push.reset();
    dryRun.mutate(revision);
  };
  const choose = (next: Chosen): void => {
    // What was checked or pushed would seem to be about the new files.
    clear();
    onChosen?.(next);
  };
  const take = (current: Source): void => {
    clear();
    onTake?.(current);
  };

  const [job, error] = [push.data ?? dryRun.data, push.error ?? dryRun.error];
  const isBusy = dryRun.isPending || push.isPending;
  const actionOn = (revision?: number | null): string =>
    revision === 0 ? 'Create the benchmark' : 'Push';
  const ifStale = (refused: Import): ReactNode =>
    refused.problems.some(({ code }) => code === 'stale-revision') &&
    (!onTake ? (
      <p className="note bad" role="alert">
        <strong>Nothing was created:</strong> another benchmark has the address {slug}. Choose
        another.
      </p>
    ) : (
      <StalePush
        job={refused}
        isNew={basedOn === 0}
        onTake={take}
        onOverwrite={({ revision }) => start(revision)}
      />
    ));
  const outcome = (done: Import): ReactNode =>
    done.status === 'valid' ? (
      <Review
        dryRun={done}
        action={actionOn(done.revision)}
        isPending={push.isPending}
        onConfirm={() => push.mutate(done)}
        onCancel={clear}
      />
    ) : (
      <Pushed {...done} />
    );
  return (
    <>
      {onChosen && <NeededFiles plan={plan} chosen={chosen} onChange={choose} />}
      <button
        type="button"
        className={job ? undefined : 'primary'}
        aria-disabled={isBusy}
        onClick={() => isBusy || start(basedOn)}
      >
        {actionOn(basedOn)}…
      </button>
      {upload.bar}
      {job && (
        <JobProgress
          job={job}
          read={() => readImport(job.id)}
          waiting="A worker finds what would change."
          refused="The push changed nothing."
          explain={ifStale}
          done={outcome}
          after={printed}
        />
      )}
      {error && <ErrorNote error={error} />}
    </>
  );
}

const printed = ({ id, hasProgramLog }: Import): ReactNode =>
  hasProgramLog && (
    <ProgramLog
      key={id}
      read={() => dataOf(api.GET('/api/v1/imports/{id}/program-log', { params: { path: { id } } }))}
    />
  );

function Pushed({ slug, versions, warnings }: Import): ReactNode {
  return (
    <DoneNote word="Pushed" warnings={warnings}>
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
      <p>
        <Link to={`/benchmarks/${slug}`}>Open the benchmark</Link>
      </p>
    </DoneNote>
  );
}
