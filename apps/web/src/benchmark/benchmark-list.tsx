import './benchmark-list.css';
import { dataOf, type Schemas } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, REFRESH_MS } from '../api.js';
import { useViewer } from '../shell/viewer.js';
import { counted } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Pager, usePage } from '../ui/pager.js';
import { Tag } from '../ui/tag.js';
import { Time } from '../ui/time.js';
import { Title } from '../ui/title.js';
import { STATE_TONES, taskType } from './words.js';

export function BenchmarkList(): ReactNode {
  const query = usePage();
  const list = useQuery({
    queryKey: ['benchmarks', query],
    queryFn: () => dataOf(api.GET('/api/v1/benchmarks', { params: { query } })),
    refetchInterval: REFRESH_MS,
  });
  const isAdmin = useViewer().data?.user?.isAdmin;
  return (
    <>
      <Title parts={['Benchmarks']} />
      <header className="heading">
        <h1>Benchmarks</h1>
        <p className="muted">
          Predictions are scored against hidden labels. Scores come with intervals, and ranks with
          ranges. {isAdmin && <Link to="/admin/new">Create a benchmark</Link>}
        </p>
      </header>
      <Loaded query={list}>
        {({ total, benchmarks }) => (
          <>
            {total === 0 && (
              <Empty>
                There is no benchmark yet.{' '}
                {isAdmin && (
                  <Link className="button primary" to="/admin/new">
                    Make one from a labelled file
                  </Link>
                )}
              </Empty>
            )}
            <ul className="benchmark-list">
              {benchmarks.map((benchmark) => (
                <Item key={benchmark.slug} {...benchmark} />
              ))}
            </ul>
            <Pager total={total} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Item(benchmark: Schemas['BenchmarkList']['benchmarks'][number]): ReactNode {
  const { slug, title, status, visibility, summary } = benchmark;
  const { state, closes, feedback, taskCount, taskTypes, entries } = summary;
  return (
    <li className="card">
      <h2>
        <Link to={`/benchmarks/${slug}`}>{title}</Link>
      </h2>
      <p className="muted">
        {counted(taskCount, 'task')}: {taskTypes.map(taskType).join(', ')}
      </p>
      <p className="row">
        {status !== 'archived' && <Tag tone={STATE_TONES[state]}>{state}</Tag>}
        {status !== 'published' && <Tag tone="warn">{status}</Tag>}
        {visibility === 'invitation' && <Tag>by invitation</Tag>}
        <Tag>{feedback} feedback</Tag>
        {entries > 0 && <span>{counted(entries, 'entry', 'entries')}</span>}
        {closes && state === 'open' && (
          <span>
            Closes <Time at={closes} dayOnly />
          </span>
        )}
      </p>
    </li>
  );
}
