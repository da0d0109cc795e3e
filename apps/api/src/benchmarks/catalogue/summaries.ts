import { Phase, type Benchmark, type TestSetVersion } from '@holdout/backend';
import { statusAt } from '@holdout/rules';
import { In, type EntityManager } from 'typeorm';
import { currentOf } from '../phases/board-context.js';
import { boardView } from '../results/release.js';
import type { BenchmarkSummary } from './benchmarks.schemas.js';

const LIVE = `
  SELECT v.tasks,
         (SELECT coalesce(sum(cardinality(st.ranks)), 0)::int
          FROM boards b JOIN standings st ON st.board_id = b.id
          WHERE b.test_set_id = v.id AND b.kind = shown.kind
            AND st.scope = 'all' AND st.sort = 'median') AS entries
  FROM unnest($1::uuid[], $2::text[]) WITH ORDINALITY AS shown (phase_id, kind, place)
  JOIN phases p ON p.id = shown.phase_id
  JOIN test_set_versions v ON v.phase_id = p.id AND v.version = p.live_version
  ORDER BY shown.place`;

/** A summary for each benchmark, made with two queries in all. */
export async function summariesOf(
  manager: EntityManager,
  benchmarks: Benchmark[],
): Promise<BenchmarkSummary[]> {
  const all = await manager.find(Phase, {
    where: { benchmarkId: In(benchmarks.map(({ id }) => id)) },
    order: { position: 'ASC' },
  });
  const phases = benchmarks.map(({ id }) =>
    currentOf(all.filter(({ benchmarkId }) => benchmarkId === id)),
  );
  const live = await manager.query<(Pick<TestSetVersion, 'tasks'> & { entries: number })[]>(LIVE, [
    phases.map(({ id }) => id),
    // Withheld scores and tasks change nothing about the kind of board, or the number of its entries.
    phases.map((phase) => boardView(phase, { withheld: [], tasks: [] }).kind),
  ]);
  return phases.map((phase, at) => ({
    phase: phase.name,
    state: statusAt(phase, new Date()),
    feedback: phase.feedback,
    closes: phase.closes?.toISOString() ?? null,
    taskCount: live[at].tasks.length,
    taskTypes: [...new Set(live[at].tasks.map(({ type }) => type))],
    entries: live[at].entries,
  }));
}
