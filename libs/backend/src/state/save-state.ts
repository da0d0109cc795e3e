import { isDeepStrictEqual } from 'node:util';
import type { State } from '@holdout/rules';
import { Any, In, type EntityManager, type EntityTarget, type ObjectLiteral } from 'typeorm';
import { markStale } from '../benchmarks/entries.js';
import {
  Benchmark,
  Evaluation,
  Extension,
  Phase,
  Submission,
  Team,
  TeamMember,
  TestSetVersion,
  Track,
  UNFINISHED,
} from '../entities/index.js';

/** By a new row's id, the columns that the rules know nothing of, such as an entry's files. */
export type NewColumns = Record<string, object>;

/** A statement may have 65,535 parameters. */
const ROWS_A_STATEMENT = 1000;

interface Difference<Row> {
  added: Row[];
  removed: Row[];
  /** Each changed row as it is now, with the fields that changed. */
  changed: { row: Row; fields: Partial<Row> }[];
}

function difference<Row extends object>(
  before: Row[],
  after: Row[],
  keyOf: (row: Row) => string,
): Difference<Row> {
  const old = new Map(before.map((row) => [keyOf(row), row]));
  const found: Difference<Row> = { added: [], removed: [], changed: [] };
  for (const row of after) {
    const was = old.get(keyOf(row));
    old.delete(keyOf(row));
    const differs = ([key, value]: [string, unknown]): boolean =>
      !isDeepStrictEqual(was?.[key as keyof Row], value);
    const fields = Object.entries(row).filter(differs);
    if (!was) found.added.push(row);
    else if (fields.length > 0)
      found.changed.push({ row, fields: Object.fromEntries(fields) as Row });
  }
  return { ...found, removed: [...old.values()] };
}

/** Writes what an action changed, and has the boards that it concerns ranked again. */
export async function saveState(
  manager: EntityManager,
  { id: benchmarkId, slug }: Benchmark,
  before: State,
  after: State,
  newColumns: NewColumns,
): Promise<void> {
  const insert = async (entity: EntityTarget<ObjectLiteral>, rows: object[]): Promise<void> => {
    for (let at = 0; at < rows.length; at += ROWS_A_STATEMENT) {
      await manager.insert(entity, rows.slice(at, at + ROWS_A_STATEMENT));
    }
  };
  const write = async <Row extends { id: string }>(
    entity: EntityTarget<ObjectLiteral>,
    { added, changed }: Difference<Row>,
  ): Promise<void> => {
    await insert(
      entity,
      added.map((row) => ({ ...row, benchmarkId, ...newColumns[row.id] })),
    );
    await updateAlike(manager, entity, changed);
  };
  const idOf = ({ id }: { id: string }): string => id;
  const phases = difference(before.phases, after.phases, idOf);
  const versions = difference(before.versions, after.versions, idOf);
  const teams = difference(before.teams, after.teams, idOf);
  const entries = difference(before.entries, after.entries, idOf);
  const members = difference(membersIn(before), membersIn(after), (one) => one.userId + one.teamId);
  const grants = difference(before.grants, after.grants, (one) => one.teamId + one.phaseId);

  if (!isDeepStrictEqual(before.settings, after.settings)) {
    await manager.upsert(Benchmark, { id: benchmarkId, slug, ...after.settings }, ['id']);
  }
  for (const { id } of phases.removed) {
    await manager.delete(Submission, { phaseId: id });
    await manager.delete(Phase, id);
  }
  await write(Phase, phases);
  await write(TestSetVersion, versions);

  await write(Team, teams);
  if (members.removed.length > 0) {
    const userId = Any(members.removed.map((one) => one.userId));
    await manager.delete(TeamMember, { benchmarkId, userId });
  }
  await insert(
    TeamMember,
    members.added.map((one) => ({ ...one, benchmarkId })),
  );
  for (const { teamId, phaseId } of grants.removed)
    await manager.delete(Extension, { teamId, phaseId });
  for (const grant of [...grants.added, ...grants.changed.map(({ row }) => row)]) {
    await manager.upsert(Extension, { ...grant }, ['teamId', 'phaseId']);
  }

  for (const entry of entries.added) {
    const track = await manager.findOneByOrFail(Track, { benchmarkId, name: entry.trackName });
    Object.assign(newColumns[entry.id], { trackId: track.id });
  }
  await write(Submission, entries);
  for (const { row } of entries.changed.filter(({ fields }) => fields.status === 'unscored')) {
    const waiting = { submissionId: row.id, status: In(UNFINISHED) };
    await manager.update(Evaluation, waiting, { status: 'cancelled', finishedAt: new Date() });
  }
  for (const { id } of teams.removed) await manager.delete(Team, id);

  const concerned = [
    ...entries.changed.map(({ row }) => row.phaseId),
    // A board that is no longer withheld has a leader to tell of.
    ...versions.changed.map(({ row }) => row.phaseId),
    ...phases.changed.map(({ row }) => row.id),
  ];
  for (const phaseId of new Set(concerned)) await markStale(manager, { phaseId });
}

const membersIn = ({ teams }: State): { teamId: string; userId: string }[] =>
  teams.flatMap(({ id, memberIds }) => memberIds.map((userId) => ({ teamId: id, userId })));

/** One statement for all rows that changed in the same way. Fields that are no columns are left out. */
async function updateAlike<Row extends { id: string }>(
  manager: EntityManager,
  entity: EntityTarget<ObjectLiteral>,
  changed: Difference<Row>['changed'],
): Promise<void> {
  const metadata = manager.dataSource.getMetadata(entity);
  const updates = new Map<string, { columns: object; ids: string[] }>();
  for (const { row, fields } of changed) {
    const columns = Object.entries(fields).filter(([key]) =>
      metadata.findColumnWithPropertyName(key),
    );
    if (columns.length === 0) continue;
    const key = JSON.stringify(columns);
    if (!updates.has(key)) updates.set(key, { columns: Object.fromEntries(columns), ids: [] });
    updates.get(key)?.ids.push(row.id);
  }
  for (const { columns, ids } of updates.values()) {
    await manager.update(entity, { id: Any(ids) }, columns);
  }
}
