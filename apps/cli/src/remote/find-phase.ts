import { dataOf, type Api, type Schemas } from '@holdout/client';
import { choose, type BoardOptions } from '../terminal/choose.js';

type Phase = Schemas['Benchmark']['phases'][number];

/** The phase that a submission is for. Unless one is named, it is the only open one. */
export async function findPhase(
  api: Api,
  slug: string,
  options: BoardOptions,
): Promise<{ phase: Phase; fields?: Schemas['Field'][] }> {
  const { phases, fields } = await dataOf(
    api.GET('/api/v1/benchmarks/{slug}', { params: { path: { slug } } }),
  );
  const open = phases.filter(({ state }) => state === 'open');
  const choices = options.phase === undefined && open.length === 1 ? open : phases;
  return { phase: choose('phase', choices, options), fields };
}
