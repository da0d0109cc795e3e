import { halfWidthAgainst, meanReplicates, type Estimate } from '@holdout/metrics';
import type { EntityManager } from 'typeorm';
import { littleEndianFloats, type Standings } from '../entities/index.js';
import type { Column, Contender, Field, Ordering, Placed } from './field.js';

/** Rank ranges measure each entry's luck against the mean of this many leaders. */
const LEADERS = 32;
/** A few milliseconds of reading, for which the embedded database serves nobody else. */
const BATCH = 100;

/** A subquery, so that each row is found by its key however stale the planner's statistics are. */
const REPLICATES = `
  SELECT (SELECT deviations FROM replicates
          WHERE evaluation_id = wanted.id AND part = wanted.part AND task = wanted.task) AS deviations
  FROM unnest($1::uuid[], $2::text[], $3::text[]) WITH ORDINALITY AS wanted (id, part, task, position)
  ORDER BY position`;

/** The half-widths of one ordering that need not be found again while it has these leaders. */
export interface KnownWidths {
  leaders: string;
  /** The mean of the leaders' replicates, once it has been needed. */
  reference?: Float32Array;
  byEvaluation: Map<string, number>;
}

export const leadersOf = ({ evaluationIds }: Field, placed: Placed[]): string =>
  placed
    .slice(0, LEADERS)
    .map(({ position }) => evaluationIds[position])
    .join();

/** What an earlier ranking of the scope `all` tells. */
export const knownFrom = ({
  evaluationIds,
  halfWidths,
}: Pick<Standings, 'evaluationIds' | 'halfWidths'>): KnownWidths => ({
  leaders: evaluationIds.slice(0, LEADERS).join(),
  byEvaluation: new Map(evaluationIds.map((id, at) => [id, halfWidths[at]])),
});

/** Some entries, whose replicates are wanted for one task. */
interface Wanted {
  column: Column;
  entries: Contender[];
}

/** The entries of each list with their stored replicates, by one query. */
async function readEstimates(manager: EntityManager, lists: Wanted[]): Promise<Estimate[][]> {
  const rows = await manager.query<{ deviations: Buffer | null }[]>(REPLICATES, [
    lists.flatMap(({ entries }) => entries.map(({ evaluationId }) => evaluationId)),
    lists.flatMap(({ entries, column }) => entries.map(() => column.part)),
    lists.flatMap(({ entries, column }) => entries.map(() => column.task)),
  ]);
  let next = 0;
  return lists.map(({ entries }) =>
    entries.map(({ evaluationId, value, blocks, runs, seedVariance }) => {
      const { deviations } = rows[next++];
      if (!deviations) throw new Error(`The evaluation ${evaluationId} has no replicates.`);
      return { value, blocks, runs, seedVariance, replicates: littleEndianFloats.from(deviations) };
    }),
  );
}

/** The entries with their stored replicates for one task. */
export const estimatesOf = async (
  manager: EntityManager,
  column: Column,
  entries: Contender[],
): Promise<Estimate[]> => (await readEstimates(manager, [{ column, entries }]))[0];

/** One ordering's places, with the half-widths that rank ranges are made from. */
export class HalfWidths {
  /** What the next ranking of this ordering may use. */
  readonly known: KnownWidths;
  /** By position in the field. They are whole after `findHalfWidths`. */
  readonly values: number[];

  /**
   * Half-widths depend on the leaders alone, so while those stay the same only the replicates of new
   * entries are read. It uses up `before`.
   */
  constructor(
    private readonly field: Field,
    readonly ordering: Ordering,
    readonly placed: Placed[],
    before?: KnownWidths,
  ) {
    const leaders = leadersOf(field, placed);
    const earlier = before?.leaders === leaders ? before : undefined;
    this.known = earlier ?? { leaders, byEvaluation: new Map() };
    this.values = field.evaluationIds.map((id) => earlier?.byEvaluation.get(id) ?? NaN);
    const kept = placed.filter(({ position }) => !Number.isNaN(this.values[position]));
    // Forget the entries that have left.
    if (this.known.byEvaluation.size > kept.length) {
      this.known.byEvaluation.clear();
      for (const { position } of kept) this.set(position, this.values[position]);
    }
  }

  /**
   * The places whose replicates are needed. If the leaders' are, they come first. The others are in
   * order of receipt, as their rows are on the disk.
   */
  toRead(): Placed[] {
    const missing = this.placed
      .filter(({ position }) => Number.isNaN(this.values[position]))
      .sort((a, b) => a.position - b.position);
    if (missing.length === 0 || this.known.reference) return missing;
    return [...new Set([...this.placed.slice(0, LEADERS), ...missing])];
  }

  /** Takes the pieces of `toRead` in order. The first must have all the leaders that it lists. */
  take(piece: Placed[], estimates: Estimate[]): void {
    const reference = (this.known.reference ??= meanReplicates(
      estimates.slice(0, LEADERS).map(({ replicates }) => replicates),
    ));
    piece.forEach(({ position }, at) =>
      this.set(position, halfWidthAgainst(estimates[at], reference)),
    );
  }

  private set(position: number, halfWidth: number): void {
    this.values[position] = halfWidth;
    this.known.byEvaluation.set(this.field.evaluationIds[position], halfWidth);
  }
}

/** Reads what these orderings lack. They share queries, and `pause` is awaited after each. */
export async function findHalfWidths(
  manager: EntityManager,
  field: Field,
  orderings: HalfWidths[],
  pause?: () => Promise<void>,
): Promise<void> {
  for (const batch of batchesOf(orderings)) {
    const estimates = await readEstimates(
      manager,
      batch.map(([{ ordering }, piece]) => ({
        column: ordering,
        entries: field.contenders(ordering, piece),
      })),
    );
    batch.forEach(([widths, piece], at) => widths.take(piece, estimates[at]));
    await pause?.();
  }
}

/**
 * What each query reads: a piece of one ordering's places, or small pieces of several. The orderings
 * take turns, since an entry's rows lie together, and a large board's do not all fit in the cache.
 */
function batchesOf(orderings: HalfWidths[]): [HalfWidths, Placed[]][][] {
  const toRead = orderings.map((widths) => widths.toRead());
  const batches: [HalfWidths, Placed[]][][] = [];
  let room = 0;
  for (let start = 0; toRead.some(({ length }) => length > start); start += BATCH) {
    for (const [at, widths] of orderings.entries()) {
      const piece = toRead[at].slice(start, start + BATCH);
      if (piece.length === 0) continue;
      if (piece.length > room) {
        batches.push([]);
        room = BATCH;
      }
      batches[batches.length - 1].push([widths, piece]);
      room -= piece.length;
    }
  }
  return batches;
}
