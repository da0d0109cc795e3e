import type { RouteObject } from 'react-router';
import { accountRoutes } from './account/routes.js';
import { adminRoutes } from './admin/routes.js';
import { BenchmarkLayout } from './benchmark/benchmark-layout.js';
import { BenchmarkList } from './benchmark/benchmark-list.js';
import { BoardPage } from './board/board-page.js';
import { manageRoutes } from './manage/routes.js';
import { researcherRoutes } from './researcher/routes.js';
import { Crashed, NotFound } from './shell/error-pages.js';
import { Shell } from './shell/shell.js';
import { Loading } from './ui/loaded.js';

// The list and the board come with the first load. Every other page is a module that exports
// `Component`. A new top-level path also goes in apps/api/src/web/serve-web.ts.
const pages: RouteObject[] = [
  { index: true, Component: BenchmarkList },
  {
    path: 'benchmarks/:slug',
    Component: BenchmarkLayout,
    children: [
      { index: true, Component: BoardPage },
      { path: 'overview', lazy: () => import('./overview/overview-page.js') },
      { path: 'charts', lazy: () => import('./charts/charts-page.js') },
      { path: 'compare', lazy: () => import('./compare/compare-page.js') },
      { path: 'table', lazy: () => import('./table/table-page.js') },
      { path: 'about', lazy: () => import('./benchmark/about-page.js') },
      { path: 'news', lazy: () => import('./news/news-page.js') },
      { path: 'pages/:name', lazy: () => import('./benchmark/own-page.js') },
      ...researcherRoutes,
      ...manageRoutes,
    ],
  },
  { path: 'entries/:id', lazy: () => import('./entry/entry-page.js') },
  ...accountRoutes,
  ...adminRoutes,
  { path: '*', Component: NotFound },
];

export const routes: RouteObject[] = [
  {
    Component: Shell,
    children: [{ ErrorBoundary: Crashed, HydrateFallback: Loading, children: pages }],
  },
];
