import type { Query } from '@holdout/client';
import { useUrlState } from '../ui/url-state.js';

export type ScoreView = Pick<Query<'getSubmission'>, 'basis' | 'version'>;

/** The basis and version in the URL. They are not checked, since the server explains unknown ones. */
export function useScoreView(): ScoreView {
  const [{ basis, version }] = useUrlState();
  return { basis, version } as ScoreView;
}
