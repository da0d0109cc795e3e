import { useEffect, useRef, type ReactNode } from 'react';
import { Link, NavLink, Outlet, ScrollRestoration, useLocation, useNavigation } from 'react-router';
import icon from './icon.svg';
import { SignInAgain } from './sign-in-again.js';
import { SignInLink, useViewer } from './viewer.js';

export function Shell(): ReactNode {
  const { data: viewer, isPending } = useViewer();
  const user = viewer?.user;
  const isLoading = useNavigation().state !== 'idle';
  const main = useRef<HTMLElement>(null);
  const { pathname, key } = useLocation();
  const shown = useRef(pathname);
  // Move the focus after navigation, since the link that had it may be gone.
  useEffect(() => {
    if (shown.current !== pathname && document.activeElement === document.body)
      main.current?.focus({ preventScroll: true });
    shown.current = pathname;
  }, [pathname, key]);

  return (
    <>
      <a className="skip" href="#main">
        Skip to the content
      </a>
      <header className="masthead" data-loading={isLoading}>
        <Link to="/" className="brand">
          <img src={icon} alt="" width={22} height={22} />
          Holdout
        </Link>
        <nav aria-label="Site">
          <NavLink to="/" end>
            Benchmarks
          </NavLink>
          {user?.isAdmin && <NavLink to="/admin">Admin</NavLink>}
          {user ? <NavLink to="/account">Account</NavLink> : !isPending && <SignInLink />}
        </nav>
      </header>
      <main id="main" ref={main} tabIndex={-1}>
        <Outlet />
      </main>
      <footer className="colophon">
        Scored against hidden labels by Holdout. <a href="/api/docs">API</a>
      </footer>
      {user && viewer.hasEnded && <SignInAgain email={user.email} />}
      <ScrollRestoration />
    </>
  );
}
