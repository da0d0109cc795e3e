import './manage.css';
import type { ReactNode } from 'react';
import { Link, NavLink, Outlet } from 'react-router';
import { withQuery } from '../api.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { organises, SignedIn } from '../shell/viewer.js';
import { Empty } from '../ui/loaded.js';
import { ProblemsNote } from '../ui/problems.js';
import { Title } from '../ui/title.js';
import { useUrlState } from '../ui/url-state.js';

const TABS = {
  '': 'Phases and reveal',
  '/dates': 'Dates and quota',
  '/definition': 'Definition and labels',
  '/versions': 'Versions',
  '/leakage': 'Leakage',
  '/submissions': 'Submissions',
  '/people': 'Teams and people',
  '/rules': 'Rules',
  '/audit-log': 'Audit log',
};

/** A phone shows "Dates and quota" as "Dates". */
function TabName({ words }: { words: string }): ReactNode {
  const [first, rest] = words.split(' and ');
  return (
    <>
      {first}
      {rest && <span className="rest"> and {rest}</span>}
    </>
  );
}

export function Component(): ReactNode {
  const benchmark = useBenchmark();
  const { slug, title, warnings } = benchmark;
  const [{ phase }] = useUrlState();
  return (
    <SignedIn to="manage this benchmark">
      {({ isAdmin }, viewer) =>
        organises(viewer, slug) ? (
          <>
            <nav className="tabs minor" aria-label="Manage">
              {Object.entries({ ...TABS, ...(isAdmin && { '/purge': 'Purge' }) }).map(
                ([path, words]) => (
                  <NavLink
                    key={path}
                    end
                    to={withQuery(`/benchmarks/${slug}/manage${path}`, { phase })}
                  >
                    <TabName words={words} />
                  </NavLink>
                ),
              )}
            </nav>
            {benchmark.status === 'draft' && (
              <p className="note info">
                This is a draft, which only its organisers and the site’s admins see.{' '}
                <Link to="rules">Publish it under Rules</Link>.
              </p>
            )}
            <ProblemsNote
              title="This benchmark does not run as its definition reads"
              problems={warnings}
            />
            <Outlet context={benchmark} />
          </>
        ) : (
          <>
            <Title parts={['Manage', title]} />
            <Empty>Only this benchmark’s organisers can manage it. An admin names them.</Empty>
          </>
        )
      }
    </SignedIn>
  );
}
