import type { RouteObject } from 'react-router';

export const manageRoutes: RouteObject[] = [
  {
    path: 'manage',
    lazy: () => import('./manage-layout.js'),
    children: [
      { index: true, lazy: () => import('./phases-page.js') },
      { path: 'dates', lazy: () => import('./settings/settings-page.js') },
      { path: 'definition', lazy: () => import('./definition/definition-page.js') },
      { path: 'versions', lazy: () => import('./versions-page.js') },
      { path: 'leakage', lazy: () => import('./leakage/leakage-page.js') },
      { path: 'submissions', lazy: () => import('./submissions-page.js') },
      { path: 'people', lazy: () => import('./people-page.js') },
      { path: 'rules', lazy: () => import('./rules-page.js') },
      { path: 'audit-log', lazy: () => import('./audit-page.js') },
      { path: 'purge', lazy: () => import('./purge-page.js') },
    ],
  },
];
