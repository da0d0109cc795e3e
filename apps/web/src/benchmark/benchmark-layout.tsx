import type { ReactNode } from 'react';
import { NavLink, Outlet, useMatch, useParams } from 'react-router';
import { withQuery } from '../api.js';
import { Missing } from '../shell/error-pages.js';
import { organises, useViewer } from '../shell/viewer.js';
import { counted } from '../ui/format.js';
import { Loaded } from '../ui/loaded.js';
import { OwnLinks } from '../ui/own-links.js';
import { Tag } from '../ui/tag.js';
import { Time } from '../ui/time.js';
import { useUrlState } from '../ui/url-state.js';
import { pagePath } from './page-path.js';
import { phaseOf, useBenchmarkQuery, type Benchmark } from './use-benchmark.js';
import { STATE_TONES } from './words.js';

export function BenchmarkLayout(): ReactNode {
  const { slug = '' } = useParams();
  return (
    <Loaded query={useBenchmarkQuery(slug)} missing={<Missing what="benchmark" />}>
      {(benchmark) => (
        <OwnLinks value={(href) => pagePath(benchmark, href)}>
          <Heading benchmark={benchmark} />
          <Tabs benchmark={benchmark} />
          <Outlet key={slug} context={benchmark} />
        </OwnLinks>
      )}
    </Loaded>
  );
}

function Heading({ benchmark }: { benchmark: Benchmark }): ReactNode {
  const { title, status, visibility } = benchmark;
  const [url] = useUrlState();
  const { state, opens, closes, tasks, seeds, feedback } = phaseOf(benchmark, url.phase);
  const [words, at] =
    state === 'upcoming' ? ['Opens', opens] : [state === 'open' ? 'Closes' : 'Closed', closes];
  return (
    <header className="heading">
      <h1>{title}</h1>
      <p className="row muted">
        {status !== 'archived' && <Tag tone={STATE_TONES[state]}>{state}</Tag>}
        {status !== 'published' && <Tag tone="warn">{status}</Tag>}
        {visibility === 'invitation' && <Tag>by invitation</Tag>}
        <span>
          {counted(tasks.length, 'task')} · {counted(seeds, 'seed')} · {feedback} feedback
        </span>
        {at && (
          <span>
            {words} <Time at={at} />
          </span>
        )}
      </p>
    </header>
  );
}

function Tabs({ benchmark: { slug, phases, pages } }: { benchmark: Benchmark }): ReactNode {
  const { data: viewer } = useViewer();
  const [{ phase, track, version, basis }] = useUrlState();
  // Under Manage, `version` is the one that an organiser is working on.
  const asked = useMatch('/benchmarks/:slug/manage/*') ? {} : { version, basis };
  // A team's and an organiser's own pages are always about the live scores.
  const tab = (path: string, words: string, scores = asked): ReactNode => (
    <NavLink
      key={path}
      to={withQuery(`/benchmarks/${slug}${path}`, { phase, track, ...scores })}
      end={path === ''}
    >
      {words}
    </NavLink>
  );
  return (
    <nav className="tabs" aria-label="Benchmark">
      {tab('', 'Leaderboard')}
      {phases.some(({ tracks }) => tracks.length > 1) && tab('/overview', 'Overview')}
      {tab('/charts', 'Charts')}
      {tab('/compare', 'Compare')}
      {tab('/table', 'Table')}
      {tab('/news', 'News')}
      {tab('/about', 'About')}
      {pages?.map(({ name, title }) => tab(`/pages/${name}`, title))}
      {tab('/submit', 'Submit', {})}
      {viewer?.user && tab('/entries', 'My entries', {})}
      {viewer?.user && tab('/team', 'Team', {})}
      {organises(viewer, slug) && tab('/manage', 'Manage', {})}
    </nav>
  );
}
