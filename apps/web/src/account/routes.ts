import type { RouteObject } from 'react-router';

export const accountRoutes: RouteObject[] = [
  { path: 'sign-in', lazy: () => import('./sign-in-page.js') },
  { path: 'sign-up', lazy: () => import('./sign-up-page.js') },
  { path: 'reset', lazy: () => import('./reset-page.js') },
  { path: 'link', lazy: () => import('./link-page.js') },
  { path: 'provider', lazy: () => import('./provider-page.js') },
  { path: 'unsubscribe', lazy: () => import('./unsubscribe-page.js') },
  { path: 'account', lazy: () => import('./account-page.js') },
];
