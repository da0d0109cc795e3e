import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { Title } from '../ui/title.js';
import { useUrlState } from '../ui/url-state.js';
import { SignInLink, useViewer } from './viewer.js';

export function NotFound(): ReactNode {
  return (
    <>
      <Title parts={['Not found']} />
      <h1>There is no such page</h1>
      <p>
        Check the address, or see <Link to="/">the benchmarks</Link>.
      </p>
    </>
  );
}

/** The server answers alike for what does not exist and for what the reader may not see. */
export function Missing({ what }: { what: 'benchmark' | 'entry' }): ReactNode {
  const { data: viewer } = useViewer();
  const [{ version }] = useUrlState();
  const { pathname } = useLocation();
  return (
    <>
      <Title parts={['Not found']} />
      <h1>There is no such {what}</h1>
      <p>The address may be mistyped, or the {what} may be private or have been removed.</p>
      {what === 'entry' && version && (
        <p>
          Or it has no result on version {version}: try <Link to={pathname}>its latest</Link>.
        </p>
      )}
      {viewer?.user === null && (
        <p>
          <SignInLink /> if it is yours to see.
        </p>
      )}
      <p>
        <Link className="button" to="/">
          See the benchmarks
        </Link>
      </p>
    </>
  );
}

/** The error page. The usual cause is that an upgrade of the site removed a page's script. */
export function Crashed(): ReactNode {
  return (
    <div role="alert">
      <h1>This page could not be shown</h1>
      <p>The connection may have dropped, or the site may have been upgraded.</p>
      <button onClick={() => location.reload()}>Load it again</button>
    </div>
  );
}
