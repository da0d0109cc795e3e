import { dataOf } from '@holdout/client';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { api } from '../api.js';
import { Loaded } from '../ui/loaded.js';
import { Markdown } from '../ui/markdown.js';
import { Title } from '../ui/title.js';
import { useBenchmark } from './use-benchmark.js';

/** One of the definition's `pages`. */
export function Component(): ReactNode {
  const { slug, title } = useBenchmark();
  const { name = '' } = useParams();
  const query = useQuery({
    queryKey: ['page', slug, name],
    queryFn: () =>
      dataOf(
        api.GET('/api/v1/benchmarks/{slug}/pages/{name}', { params: { path: { slug, name } } }),
      ),
  });
  return (
    <>
      <Title parts={[query.data?.title ?? name, title]} />
      <Loaded query={query}>
        {(page) => (
          <article aria-label={page.title}>
            {/* Most files start with a heading of their own. */}
            {!/^\s*#{1,2}\s/.test(page.text) && <h2>{page.title}</h2>}
            <Markdown text={page.text} />
          </article>
        )}
      </Loaded>
    </>
  );
}
