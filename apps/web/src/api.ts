import { ApiProblem, createApi } from '@holdout/client';
import { QueryClient, useMutation, type UseMutationResult } from '@tanstack/react-query';
import { checkSession, SessionEnded } from './session.js';

export const api = createApi(location.origin);
api.use({
  // The routes that sign in and out have their own reasons for a 401.
  onResponse: ({ response, schemaPath }) =>
    /^\/api\/v1\/auth\/(?!password$)/.test(schemaPath)
      ? undefined
      : checkSession(queryClient, response.status),
});

/** How often a view that updates by itself asks again. An unchanged answer costs a 304. */
export const REFRESH_MS = 5000;

export const isRefusal = (error: unknown): error is ApiProblem =>
  error instanceof ApiProblem && error.document.status < 500;

export const queryClient = new QueryClient({
  defaultOptions: {
    // A site on a lab's own network is reachable when the browser believes itself offline.
    queries: {
      networkMode: 'always',
      retry: (tries, error) => tries < 2 && !isRefusal(error) && !(error instanceof SessionEnded),
    },
    mutations: { networkMode: 'always' },
  },
});

/** A mutation that succeeds only once every query on screen has been refetched. */
export function useAction<Result, Input = void>(
  change: (input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  return useMutation({ mutationFn: change, onSuccess: () => queryClient.invalidateQueries() });
}

type Values = Record<string, string | string[] | number | undefined>;

/** A path with the values that are given as its query. */
export function withQuery(path: string, values: Values): string {
  const given = Object.entries(values).flatMap(([key, value = []]) =>
    [value].flat().map((one) => [key, String(one)]),
  );
  const query = new URLSearchParams(given).toString();
  return query ? `${path}?${query}` : path;
}
