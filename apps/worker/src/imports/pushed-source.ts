import { createHash } from 'node:crypto';
import {
  dropLeakageCheck,
  LeakageCheck,
  queueLeakageCheck,
  TestSetVersion,
  UNFINISHED,
  type StoredFile,
  type VersionSource,
} from '@holdout/backend';
import { auditPaths, goldPaths, type Definition, type PhaseDefinition } from '@holdout/benchmark';
import { In, type EntityManager } from 'typeorm';

/** A push, with its definition both as text and parsed. */
export interface Push {
  requestId: string | null;
  text: string;
  definition: Definition;
  files: StoredFile[];
}

/**
 * Has a version remember what it was pushed with, and queues its audit if it has something to be
 * compared with and no report on these files. Returns that audit.
 */
export async function rememberSource(
  manager: EntityManager,
  testSet: TestSetVersion,
  push: Push,
  phase: PhaseDefinition,
): Promise<LeakageCheck | undefined> {
  const source = sourceIn(push, phase);
  const before = await sourceOf(manager, testSet);
  await manager.update(TestSetVersion, testSet.id, { source });
  if (before && before.fingerprint !== source.fingerprint) {
    await dropLeakageCheck(manager, testSet.id);
  }
  const hasSplits = phase.tasks.some(
    ({ audit }) => audit.train.length + audit.validation.length > 0,
  );
  const current = { testSetId: testSet.id, status: In([...UNFINISHED, 'audited']) };
  if (!hasSplits || (await manager.existsBy(LeakageCheck, current))) return undefined;
  return queueLeakageCheck(manager, testSet.id, push.requestId);
}

function sourceIn({ text, definition, files: all }: Push, phase: PhaseDefinition): VersionSource {
  const at = (paths: string[]): StoredFile[] => all.filter(({ name }) => paths.includes(name));
  const goldIn = (one: PhaseDefinition): StoredFile[] =>
    at(one.tasks.flatMap(({ gold }) => gold.paths));
  const alone = { ...definition, phases: [phase] };
  const files = at([...goldPaths(alone), ...auditPaths(alone)]);
  const read = new Set(files.map(({ blob }) => blob));
  const goldOf = definition.phases
    .filter((one) => goldIn(one).some(({ blob }) => read.has(blob)))
    .map(({ name }) => name);
  const fingerprint = createHash('sha256')
    .update(
      JSON.stringify([phase.tasks, files.map(({ name, blob }) => name + blob).sort(), goldOf]),
    )
    .digest('hex');
  return { definition: text, files, goldOf, fingerprint };
}

export async function sourceOf(
  manager: EntityManager,
  { id }: TestSetVersion,
): Promise<VersionSource | null> {
  const select = { id: true, source: true } as const;
  return (await manager.findOneOrFail(TestSetVersion, { select, where: { id } })).source;
}
