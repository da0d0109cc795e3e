import { dataOf } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { api, queryClient } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { useViewer } from '../shell/viewer.js';
import { counted } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Title } from '../ui/title.js';
import { DestroyButton } from './destroy-button.js';

export function Component(): ReactNode {
  const { slug, title } = useBenchmark();
  const isAdmin = useViewer().data?.user?.isAdmin;
  const navigate = useNavigate();
  const destroy = async (): Promise<void> => {
    const params = { path: { slug }, query: { confirm: slug } };
    const { detail } = await dataOf(api.DELETE('/api/v1/benchmarks/{slug}', { params }));
    await navigate(`/admin/audit-log?benchmark=${slug}`, {
      replace: true,
      state: { purged: `${title}: ${detail}` },
    });
    // This page is still mounted, and would ask again for what is gone.
    queryClient.removeQueries({
      predicate: ({ queryKey, queryHash }) =>
        queryKey[0] !== 'audit-log' && queryHash.includes(`"${slug}"`),
    });
  };
  const manage = `/benchmarks/${slug}/manage`;
  return (
    <>
      <Title parts={['Purge', title]} />
      {isAdmin ? (
        <>
          <h2>Purge the benchmark</h2>
          <p>
            A purge deletes for good. To close the benchmark and keep its boards, archive it under{' '}
            <Link to={`${manage}/rules`}>Rules</Link>. To purge only a part, see{' '}
            <Link to={`${manage}/submissions`}>its submissions</Link> and{' '}
            <Link to={`${manage}/versions`}>its versions</Link>.
          </p>
          <DestroyButton verb="Purge" title={`Purge “${title}”?`} name={slug} destroy={destroy}>
            <WhatGoes slug={slug} />
          </DestroyButton>
        </>
      ) : (
        <Empty>Only this site’s admins can purge.</Empty>
      )}
    </>
  );
}

function WhatGoes({ slug }: { slug: string }): ReactNode {
  const params = { path: { slug }, query: { limit: 1 } };
  const counts = useQuery({
    queryKey: ['purge-counts', slug],
    queryFn: () =>
      Promise.all([
        dataOf(
          api.GET('/api/v1/benchmarks/{slug}/submissions', {
            params: { ...params, query: { limit: 1, breakdowns: 'false' } },
          }),
        ),
        dataOf(api.GET('/api/v1/benchmarks/{slug}/teams', { params })),
      ]),
    gcTime: 0,
  });
  return (
    <Loaded query={counts}>
      {([submissions, teams]) => (
        <p>
          This deletes its definition, every version of its labels, its boards and news,{' '}
          {counted(teams.total, 'team')}, and {counted(submissions.total, 'submission')} with all
          files and scores. Links to it, in papers too, will lead nowhere. People’s accounts and the
          audit log stay.
        </p>
      )}
    </Loaded>
  );
}
