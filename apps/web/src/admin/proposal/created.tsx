import { dataOf, type Schemas } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { api, withQuery } from '../../api.js';
import { useSubmission, type Submission } from '../../entry/use-submission.js';
import { DoneNote } from '../../manage/job.js';
import { ActionButton } from '../../ui/action-button.js';
import type { AskFirst } from '../../ui/ask-first.js';
import { ErrorNote } from '../../ui/loaded.js';
import { ProblemsNote } from '../../ui/problems.js';
import { useUpload } from '../../ui/upload.js';
import type { Proposal } from './use-proposal.js';

export interface Creation {
  job: Schemas['Import'];
  title: string;
  proposal: Proposal;
}

/** Sends the baseline, if there is one, and leads on to publishing. */
export function Created({ job: { slug, warnings }, title, proposal }: Creation): ReactNode {
  const navigate = useNavigate();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const home = `/benchmarks/${slug}`;
  const publish = async (header: AskFirst): Promise<void> => {
    const request = { params: { path: { slug }, header }, body: { status: 'published' as const } };
    await dataOf(api.PATCH('/api/v1/benchmarks/{slug}/rules', request));
    await navigate(home);
  };
  const name = proposal.report?.baselineName;
  const path = proposal.report?.files.find(({ role }) => role === 'baseline')?.path;
  return (
    <div className="stacked proposal">
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      <DoneNote word="Created" warnings={warnings}>
        <p>It is a draft, which only its organisers and the site’s admins see.</p>
      </DoneNote>
      {name && path && <Baseline id={proposal.id} {...{ slug, name, path }} />}
      <p>
        Publish it now, or first <Link to={`${home}/about`}>read it as participants will</Link>,{' '}
        <Link to={`${home}/submit`}>try a submission</Link>,{' '}
        <Link to={`${home}/manage/people`}>name its organisers</Link> or{' '}
        <Link to={`${home}/manage/rules`}>set its terms</Link>. You can publish it later under
        Manage.
      </p>
      <ActionButton label="Publish the benchmark" act={publish} />
    </div>
  );
}

function Baseline(props: Record<'id' | 'slug' | 'name' | 'path', string>): ReactNode {
  const { id, slug, name, path } = props;
  const { send } = useUpload<Submission>();
  // It is sent once: the answer is never stale, and the key makes a retry the same entry.
  const sent = useQuery({
    queryKey: ['baseline', id],
    queryFn: async () => {
      const params = { path: { id }, query: { path } };
      const blob = await dataOf(
        api.GET('/api/v1/proposals/{id}/file', { params, parseAs: 'blob' }),
      );
      return send({
        url: withQuery(`/api/v1/benchmarks/${slug}/submissions`, { baseline: 'true' }),
        fields: { name },
        files: [{ path, file: new File([blob], path) }],
        headers: { 'Idempotency-Key': id },
      });
    },
    staleTime: 'static',
  });
  const entry = useSubmission(sent.data?.id ?? '').data;
  if (sent.error) return <ErrorNote error={sent.error} retry={sent.refetch} />;
  if (entry?.problems.length)
    return (
      <ProblemsNote tone="bad" title="The baseline was not scored." problems={entry.problems} />
    );
  return (
    <p role="status">
      The baseline {entry ? <Link to={`/entries/${entry.id}`}>{name}</Link> : name} is{' '}
      {entry?.status ?? 'being sent'}.
    </p>
  );
}
