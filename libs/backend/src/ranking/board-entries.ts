import { partOf, standsOn, type RankedEntry } from '@holdout/rules';
import type { EntityManager } from 'typeorm';
import { IS_LISTED } from '../benchmarks/entries.js';
import { SUITE, type Board, type Declared, type Spread } from '../entities/index.js';

/** A board, whose `testSet` comes with its `phase`. */
export type BoardToRank = Pick<Board, 'testSet' | 'trackId' | 'kind'>;

export interface BoardEntry extends RankedEntry {
  evaluationId: string;
  declared: Declared;
  finalIn: number[];
  /** By a task's name, `SUITE`, or a slice's id. */
  spreads: Map<string, Spread>;
}

/** An entry as `ENTRY_COLUMNS` give it, with its scores' spreads. */
export type EntryRow = Omit<BoardEntry, 'spreads'> & { spreads: Spread[] };

export const ENTRY_COLUMNS = `
  e.id AS "evaluationId", s.declared, s.id, s.team_id AS "teamId",
  s.is_baseline AS "isBaseline", s.received_at AS "receivedAt", s.ranks_apart AS "ranksApart",
  s.revealed_in AS "revealedIn", s.revealed_as_final AS "revealedAsFinal", s.final_in AS "finalIn"`;

/**
 * A board's listed entries, with their rows `sc` of a table of scores. It takes `boardParameters`.
 * The last condition only spares a revealed board the reading of scores that it would drop.
 */
export const listedWith = (table: 'scores' | 'slice_scores'): string => `
  FROM evaluations e
  JOIN submissions s ON s.id = e.submission_id
  JOIN ${table} sc ON sc.evaluation_id = e.id AND sc.part = $3
  WHERE e.test_set_id = $1 AND s.track_id = $2 AND ${IS_LISTED}
    AND ($4 <> 'revealed' OR s.revealed_in IS NOT NULL)`;

export const ORDER_OF_RECEIPT = 'ORDER BY s.received_at, s.id';

export const boardParameters = ({ testSet, trackId, kind }: BoardToRank): string[] => [
  testSet.id,
  trackId,
  partOf(kind),
  kind,
];

/** Field by field, which gives all entries one shape. Copies made by `...` are slow to read. */
const entryOf = (row: Omit<EntryRow, 'spreads'>, spreads: Map<string, Spread>): BoardEntry => ({
  evaluationId: row.evaluationId,
  declared: row.declared,
  id: row.id,
  teamId: row.teamId,
  isBaseline: row.isBaseline,
  receivedAt: row.receivedAt,
  ranksApart: row.ranksApart,
  revealedIn: row.revealedIn,
  revealedAsFinal: row.revealedAsFinal,
  finalIn: row.finalIn,
  spreads,
});

export const toEntry = (row: EntryRow): BoardEntry =>
  entryOf(row, new Map(row.spreads.map((spread) => [spread.task ?? SUITE, spread])));

/** Those of its listed entries that stand on the board. */
export const standingOn = ({ kind, testSet }: BoardToRank, listed: BoardEntry[]): BoardEntry[] =>
  listed.filter((entry) => standsOn(kind, testSet.phase, entry));

/** The board's entries in order of receipt, with the spreads of the suite and the tasks. */
export async function entriesOf(manager: EntityManager, board: BoardToRank): Promise<BoardEntry[]> {
  const rows = await manager.query<EntryRow[]>(
    `SELECT ${ENTRY_COLUMNS}, sc.spreads ${listedWith('scores')} ${ORDER_OF_RECEIPT}`,
    boardParameters(board),
  );
  return standingOn(board, rows.map(toEntry));
}

/** The board's entries in order of receipt, with the spread of one slice. */
export async function entriesOnSlice(
  manager: EntityManager,
  board: BoardToRank,
  sliceId: string,
): Promise<BoardEntry[]> {
  const rows = await manager.query<(Omit<EntryRow, 'spreads'> & { spread: Spread | null })[]>(
    `SELECT ${ENTRY_COLUMNS}, sc.spread ${listedWith('slice_scores')}
     AND sc.slice_id = $5 ${ORDER_OF_RECEIPT}`,
    [...boardParameters(board), sliceId],
  );
  const listed = rows.map((row) => entryOf(row, new Map(row.spread && [[sliceId, row.spread]])));
  return standingOn(board, listed);
}
