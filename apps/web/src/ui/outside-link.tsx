import type { ReactNode } from 'react';

/** A link that a user gave. Anything but http or https stays text. */
export function OutsideLink({ to, children }: { to?: string; children: ReactNode }): ReactNode {
  if (!to || !/^https?:\/\//i.test(to)) return children;
  return (
    <a href={to} rel="nofollow noopener noreferrer ugc">
      {children}
    </a>
  );
}
