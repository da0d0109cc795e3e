import type { Query } from '@holdout/client';
import { useUrlState } from '../ui/url-state.js';

export type Look = Pick<Query<'getSubmission'>, 'basis' | 'version'>;

/** Which scores the address asks for. The server explains a value that it does not know. */
export function useLook(): Look {
  const [{ basis, version }] = useUrlState();
  return { basis, version } as Look;
}
