import { dataOf, type Schemas } from '@holdout/client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, isRefusal, queryClient } from '../api.js';

export const useAuthOptions = (): UseQueryResult<Schemas['AuthOptions']> =>
  useQuery({ queryKey: ['auth'], queryFn: () => dataOf(api.GET('/api/v1/auth')) });

export async function signIn(email: string, password: string): Promise<void> {
  await dataOf(api.POST('/api/v1/auth/sign-in', { body: { email, password } }));
  await forgetUser();
}

export async function signOut(): Promise<void> {
  try {
    await dataOf(api.POST('/api/v1/auth/sign-out'));
  } catch (error) {
    // A session that has already expired counts as signed out.
    if (!isRefusal(error) || error.document.status !== 401) throw error;
  }
  await forgetUser();
}

/** Refetches only the viewer, since the server might now refuse the other queries. */
async function forgetUser(): Promise<void> {
  queryClient.getMutationCache().clear();
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'viewer' });
  await queryClient.resetQueries();
}

/** Leaves the site for the identity provider, which sends the browser back. */
export const goToProvider = ({ url }: Schemas['Redirection']): void => location.assign(url);
