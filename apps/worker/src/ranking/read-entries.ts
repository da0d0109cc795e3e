import {
  boardParameters,
  ENTRY_COLUMNS,
  listedWith,
  ORDER_OF_RECEIPT,
  toEntry,
  type BoardEntry,
  type BoardToRank,
  type EntryRow,
} from '@holdout/backend';
import { partOf } from '@holdout/rules';
import type { EntityManager } from 'typeorm';
import type { Pause } from './give-way.js';

/** A few milliseconds of reading. An entry's other columns take as long as about five spreads. */
const SPREADS_A_QUERY = 1500;
const ID_LENGTH = 36;

/**
 * An evaluation's id, and the transactions that last wrote its submission and its scores. PostgreSQL
 * sets `xmin` at every write, so no code can change an entry and forget to change its stamp.
 */
const STAMP = `concat(e.id, ' ', s.xmin, ' ', sc.xmin)`;

/** A replica that takes over, or a restored server, may use a transaction's number again. */
const STAMPS = `
  SELECT pg_postmaster_start_time()::text AS "serverStart",
         string_agg(${STAMP}, ',' ${ORDER_OF_RECEIPT}) AS stamps
  ${listedWith('scores')}`;

/** `LIMIT` makes it find each entry by its key, however stale the planner's statistics are. */
const BY_ID = `
  SELECT entry.* FROM unnest($1::uuid[]) AS wanted (id), LATERAL (
    SELECT ${STAMP} AS stamp, ${ENTRY_COLUMNS}, sc.spreads
    FROM evaluations e
    JOIN submissions s ON s.id = e.submission_id
    JOIN scores sc ON sc.evaluation_id = e.id AND sc.part = $2
    WHERE e.id = wanted.id LIMIT 1) entry`;

/** A board's listed entries at one moment. */
export interface Listing {
  serverStart: string;
  /** In order of receipt. */
  entries: BoardEntry[];
  byStamp: Map<string, BoardEntry>;
  /** Whether every entry of the listing before it is still there, untouched. */
  hasOnlyGrown: boolean;
}

/** Reads every entry's stamp, and then only the entries that `before` lacks. It uses `before` up. */
export async function readEntries(
  manager: EntityManager,
  board: BoardToRank,
  before: Pick<Listing, 'serverStart' | 'byStamp'> | undefined,
  pause: Pause,
): Promise<Listing> {
  const [{ serverStart, stamps: joined }] = await manager.query<
    { serverStart: string; stamps: string | null }[]
  >(STAMPS, boardParameters(board));
  const stamps = joined?.split(',') ?? [];
  const byStamp =
    before?.serverStart === serverStart ? before.byStamp : new Map<string, BoardEntry>();
  let entries = stamps.map((stamp) => byStamp.get(stamp));

  const ids = stamps.filter((_, at) => !entries[at]).map((stamp) => stamp.slice(0, ID_LENGTH));
  const batch = Math.ceil(SPREADS_A_QUERY / (board.testSet.tasks.length + 5));
  for (let start = 0; start < ids.length; start += batch) {
    await pause();
    const rows = await manager.query<(EntryRow & { stamp: string })[]>(BY_ID, [
      ids.slice(start, start + batch),
      partOf(board.kind),
    ]);
    for (const row of rows) byStamp.set(row.stamp, toEntry(row));
  }

  entries = entries.map((entry, at) => entry ?? byStamp.get(stamps[at]));
  // One was changed or purged meanwhile. A mix of two moments could have a leader that never led.
  if (!entries.every((entry) => entry !== undefined)) {
    const again = await readEntries(manager, board, { serverStart, byStamp }, pause);
    return { ...again, hasOnlyGrown: false };
  }

  const hasOnlyGrown = byStamp === before?.byStamp && byStamp.size === entries.length;
  if (byStamp.size > entries.length) {
    const current = new Set(stamps);
    for (const stamp of byStamp.keys()) if (!current.has(stamp)) byStamp.delete(stamp);
  }
  return { serverStart, byStamp, entries, hasOnlyGrown };
}
