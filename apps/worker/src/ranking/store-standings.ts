import { Standings, type Ranking, type Sort } from '@holdout/backend';
import { Any, Not, type DataSource, type EntityManager } from 'typeorm';
import { doubleArray, integerArray } from './binary-arrays.js';
import type { Pause } from './give-way.js';

/** A few milliseconds of writing. */
const BYTES_A_PART = 150_000;
/** A row of a few entries takes as long as one of this size. It also bounds a statement's parameters. */
const LEAST_ROW_BYTES = 2000;

const INSERT = `
  INSERT INTO standings
    (board_id, sort, scope, evaluation_ids, ranks, best_ranks, worst_ranks, half_widths)`;

/** Whole orderings, which one statement inserts. */
interface Part {
  sorts: Sort[];
  rows: (string | Buffer)[][];
  bytes: number;
}

/** A board's new standings, on their way to the database. */
export class NewStandings {
  private readonly parts: Part[] = [];
  private readonly storedAhead: Sort[] = [];

  constructor(
    private readonly boardId: string,
    private readonly uuidArray: (positions: number[]) => Buffer,
  ) {}

  add(sort: Sort, rankings: (Ranking & { positions: number[] })[]): void {
    let part = this.parts.at(-1);
    if (!part || part.bytes >= BYTES_A_PART)
      this.parts.push((part = { sorts: [], rows: [], bytes: 0 }));
    part.sorts.push(sort);
    for (const { scope, positions, ranks, bestRanks, worstRanks, halfWidths } of rankings) {
      const arrays = [
        this.uuidArray(positions),
        ...[ranks, bestRanks, worstRanks].map(integerArray),
        doubleArray(halfWidths),
      ];
      part.rows.push([sort, scope, ...arrays]);
      const bytes = arrays.reduce((total, { length }) => total + length, 0);
      part.bytes += Math.max(LEAST_ROW_BYTES, bytes);
    }
  }

  /**
   * Stores all parts but the first, each in a short transaction of its own. Only a database's one
   * worker may: among several, an older rerank could overwrite a part of a newer one.
   */
  async storeAhead(db: DataSource, pause: Pause): Promise<void> {
    for (const part of this.parts.splice(1)) {
      await db.transaction(async (manager) => {
        await manager.delete(Standings, { boardId: this.boardId, sort: Any(part.sorts) });
        await this.insert(manager, part);
      });
      this.storedAhead.push(...part.sorts);
      await pause();
    }
  }

  /** Replaces the rest of the board's standings. Call it in the transaction that marks it ranked. */
  async store(manager: EntityManager): Promise<void> {
    await manager.delete(Standings, { boardId: this.boardId, sort: Not(Any(this.storedAhead)) });
    for (const part of this.parts) await this.insert(manager, part);
  }

  private async insert(manager: EntityManager, { rows }: Part): Promise<void> {
    if (rows.length === 0) return;
    const parameters: unknown[] = [this.boardId];
    const values = rows.map(
      (row) => `($1, ${row.map((one) => `$${parameters.push(one)}`).join()})`,
    );
    await manager.query(`${INSERT} VALUES ${values.join()}`, parameters);
  }
}
