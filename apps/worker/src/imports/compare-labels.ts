import { Benchmark, LabelComparison, loadState, PHASES_ONLY, type Backend } from '@holdout/backend';
import {
  missingComparisons,
  type Governed,
  type MissingComparison,
  type State,
} from '@holdout/rules';
import type { DataSource } from 'typeorm';
import { tick } from '../reveals/clock.js';
import type { ScorerPool } from '../scorer/scorer-pool.js';

/** What is missing for the benchmark as it stands, with these test sets added to its own. */
export const stillToCompare = (
  state: State,
  added: string[] = [],
  { phases, downloads }: Pick<State['settings'], 'downloads'> & { phases: Governed[] } = {
    phases: state.phases,
    downloads: state.settings.downloads,
  },
): MissingComparison[] =>
  missingComparisons(
    state,
    phases,
    [...state.versions.map(({ blob }) => blob), ...added],
    downloads,
  );

/** Has a scorer look for the labels, and stores what it finds. It needs no lock. */
export async function compareLabels(
  db: DataSource,
  scorers: ScorerPool,
  slug: string,
  missing: MissingComparison[],
): Promise<void> {
  for (const request of missing) {
    const rows = (await scorers.run('compareLabels', request)).map((found) => ({ slug, ...found }));
    await db.createQueryBuilder().insert().into(LabelComparison).values(rows).orIgnore().execute();
  }
}

/** Compares what an earlier release stored, so that the rules can withhold what it left open. */
export async function compareStoredLabels(
  { db, log }: Backend,
  scorers: ScorerPool,
): Promise<void> {
  const warn = (err: unknown): void => log.warn({ err }, 'labels not compared; a push will do it');
  const compare = async (benchmark: Benchmark): Promise<void> => {
    const missing = stillToCompare(await loadState(db.manager, benchmark, PHASES_ONLY));
    await compareLabels(db, scorers, benchmark.slug, missing);
    await tick(db, benchmark.id, PHASES_ONLY);
  };
  for (const benchmark of (await db.manager.find(Benchmark).catch(warn)) ?? []) {
    await compare(benchmark).catch(warn);
  }
}
