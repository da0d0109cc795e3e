import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { withQuery } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { Copyable } from '../ui/copyable.js';

/** The HTML that shows this phase and track on another site. Only a public board can be framed. */
export function EmbedSnippet({ board }: { board: Schemas['Leaderboard'] }): ReactNode {
  const { slug, title, status, visibility } = useBenchmark();
  if (status === 'draft' || visibility !== 'public') return null;
  const { phase, track } = board;
  // The browser writes the markup, and so escapes the title.
  const frame = Object.assign(document.createElement('iframe'), {
    src: location.origin + withQuery(`/embed/${slug}`, { phase, track, rows: 10 }),
    title: `Leaderboard of ${title}`,
    width: '100%',
    height: '680',
    loading: 'lazy',
  });
  frame.style.border = '0';
  return (
    <details className="legend">
      <summary>Embed this board</summary>
      <p>
        It shows the leaders as a visitor sees them, without this page’s filters, and updates by
        itself. To match a site’s colours, add <code>&amp;theme=light</code> or{' '}
        <code>&amp;theme=dark</code> to the address.
      </p>
      <Copyable text={frame.outerHTML} what="the HTML of the frame" />
    </details>
  );
}
