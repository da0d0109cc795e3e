import type { RouteObject } from 'react-router';

export const researcherRoutes: RouteObject[] = [];
