import { dataOf, type Api, type Schemas } from '@holdout/client';
import { choose, type BoardOptions } from '../choose.js';

type Phase = Schemas['Benchmark']['phases'][number];

/** The phase and track that a submission is for. Unless one is named, the phase is the only open one. */
export async function findTrack(
  api: Api,
  slug: string,
  options: BoardOptions,
): Promise<{ phase: Phase; track: Phase['tracks'][number] }> {
  const { phases } = await dataOf(
    api.GET('/api/v1/benchmarks/{slug}', { params: { path: { slug } } }),
  );
  const open = phases.filter(({ state }) => state === 'open');
  const phase = choose(
    'phase',
    options.phase === undefined && open.length === 1 ? open : phases,
    options,
  );
  return { phase, track: choose('track', phase.tracks, options) };
}
