import '../manage/manage.css';
import type { ReactNode } from 'react';
import { NavLink, Outlet } from 'react-router';
import { SignedIn } from '../shell/viewer.js';
import { Empty } from '../ui/loaded.js';
import { Title } from '../ui/title.js';

const TABS = {
  '': 'Users',
  '/add-users': 'Add users',
  '/new': 'New benchmark',
  '/webhooks': 'Webhooks',
  '/deliveries': 'Deliveries',
  '/audit-log': 'Audit log',
  '/health': 'Health',
};

export function Component(): ReactNode {
  return (
    <>
      <h1>Admin</h1>
      <SignedIn to="look after this site">
        {({ isAdmin }) =>
          isAdmin ? (
            <>
              <nav className="tabs" aria-label="Admin">
                {Object.entries(TABS).map(([path, words]) => (
                  <NavLink key={path} end={path === ''} to={`/admin${path}`}>
                    {words}
                  </NavLink>
                ))}
              </nav>
              <Outlet />
            </>
          ) : (
            <>
              <Title parts={['Admin']} />
              <Empty>Only this site’s admins can see this.</Empty>
            </>
          )
        }
      </SignedIn>
    </>
  );
}
