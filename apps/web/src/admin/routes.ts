import type { RouteObject } from 'react-router';

export const adminRoutes: RouteObject[] = [
  {
    path: 'admin',
    lazy: () => import('./admin-layout.js'),
    children: [
      { index: true, lazy: () => import('./users-page.js') },
      { path: 'add-users', lazy: () => import('./add-users-page.js') },
      { path: 'new', lazy: () => import('./new-benchmark-page.js') },
      { path: 'new/yaml', lazy: () => import('./new-from-yaml-page.js') },
      { path: 'webhooks', lazy: () => import('./webhooks-page.js') },
      { path: 'deliveries', lazy: () => import('./deliveries-page.js') },
      { path: 'audit-log', lazy: () => import('./audit-page.js') },
      { path: 'health', lazy: () => import('./health-page.js') },
    ],
  },
];
