import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Title } from '../ui/title.js';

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
