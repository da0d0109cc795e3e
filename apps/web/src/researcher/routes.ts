import type { RouteObject } from 'react-router';

export const researcherRoutes: RouteObject[] = [
  { path: 'submit', lazy: () => import('./submit-page.js') },
  { path: 'entries', lazy: () => import('./entries-page.js') },
  { path: 'team', lazy: () => import('./team-page.js') },
];
