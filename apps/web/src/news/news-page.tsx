import './news.css';
import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { organises, useViewer } from '../shell/viewer.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Markdown } from '../ui/markdown.js';
import { Pager, usePage } from '../ui/pager.js';
import { Time } from '../ui/time.js';
import { Title } from '../ui/title.js';
import { ChangeButtons, PostButton } from './announcement-buttons.js';
import { useNews } from './use-news.js';

export function Component(): ReactNode {
  const { slug, title, status, visibility } = useBenchmark();
  const { data: viewer } = useViewer();
  const isOrganiser = organises(viewer, slug);
  return (
    <div className="news">
      <Title parts={['News', title]} />
      <div className="row">
        {isOrganiser && <PostButton />}
        {status !== 'draft' && visibility === 'public' && (
          <a href={`/api/v1/benchmarks/${slug}/feed.atom`} type="application/atom+xml">
            Atom feed
          </a>
        )}
        {viewer?.user && <Link to="/account">News by mail</Link>}
      </div>
      <Loaded query={useNews(usePage())}>
        {({ news, total }) => (
          <>
            {total === 0 && <Empty>There is no news yet.</Empty>}
            {news.map((item) => (
              <Item key={item.id} {...{ item, isOrganiser }} />
            ))}
            <Pager total={total} />
          </>
        )}
      </Loaded>
    </div>
  );
}

function Item(props: { item: Schemas['NewsItem']; isOrganiser: boolean }): ReactNode {
  const { item, isOrganiser } = props;
  const { type, title, text, at, editedAt, phase } = item;
  const { slug } = useBenchmark();
  return (
    <article className="card" aria-label={title}>
      <h2>{title}</h2>
      <p className="muted">
        {type === 'announcement' && 'The organisers · '}
        <Time at={at} />
        {editedAt && (
          <>
            {' '}
            · edited <Time at={editedAt} />
          </>
        )}
      </p>
      {type === 'announcement' ? (
        <>
          <Markdown text={text} />
          {isOrganiser && <ChangeButtons item={item} />}
        </>
      ) : (
        <p>
          {text}{' '}
          <Link to={withQuery(`/benchmarks/${slug}`, { phase: phase ?? undefined })}>
            See the board
          </Link>
        </p>
      )}
    </article>
  );
}
