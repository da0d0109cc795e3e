import './news.css';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { Tag } from '../ui/tag.js';
import { Time } from '../ui/time.js';
import { useNews } from './use-news.js';

/** One line that leads to the news. A failure to load it is not worth a message. */
export function LatestNews(): ReactNode {
  const { slug } = useBenchmark();
  const latest = useNews({ limit: 1 }).data?.news.at(0);
  if (!latest) return null;
  return (
    <aside className="latest-news" aria-label="Latest news">
      <Tag tone="info">news</Tag>
      <Link to={`/benchmarks/${slug}/news`}>{latest.title}</Link>
      <small>
        <Time at={latest.at} dayOnly />
      </small>
    </aside>
  );
}
