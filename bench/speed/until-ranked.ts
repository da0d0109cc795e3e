import { Board } from '@holdout/backend';
import type { DataSource } from 'typeorm';
import { eventually } from '../../e2e/support/children.js';

/** Waits until the worker has ranked every board at its latest revision. */
export async function untilRanked(db: DataSource, seconds?: number): Promise<void> {
  const isRanked = (board: Board): boolean => board.rankedRevision === board.revision;
  await eventually(async () => (await db.manager.find(Board)).every(isRanked), seconds);
}
