import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { changedPrograms, lastPush, type Benchmark, type Import } from '@holdout/backend';
import { parseDefinition, type Definition, type PhaseDefinition } from '@holdout/benchmark';
import type { Download, Page, PhaseSettings, Push } from '@holdout/rules';
import type { EntityManager } from 'typeorm';
import type { ImportedBenchmark } from '../scorer/operations.js';

const withoutFolders = (path: string): string => path.replace(/.*[\\/]/, '');

export const downloadsOf = ({ downloads }: Definition, { files }: Import): Download[] =>
  files
    .filter(({ name }) => downloads.includes(name))
    .map((file) => ({ ...file, name: withoutFolders(file.name) }));

const pagesOf = ({ pages = [] }: Definition, { files }: Import): Page[] =>
  pages.flatMap(({ name, title, file }) =>
    files
      .filter((one) => one.name === file)
      .map(({ blob, bytes }) => ({ name, title, file: withoutFolders(file), blob, bytes })),
  );

/** An import, with the test sets that were read from its files, as the rules take it. */
export async function pushAction(
  manager: EntityManager,
  { revision }: Benchmark,
  job: Import,
  { definition, testSets }: ImportedBenchmark,
): Promise<Push> {
  const { title, description, canary, tracks } = definition;
  const last = await lastPush(manager, job.slug);
  const changed = last ? changedPrograms(last, job) : [];
  return {
    importId: job.id,
    receivedAt: job.createdAt,
    settings: { title, description, canary, downloads: downloadsOf(definition, job) },
    fields: definition.fields,
    pages: pagesOf(definition, job),
    access: accessIn(definition),
    phases: definition.phases.map((phase, at) => ({
      settings: settingsOf(phase),
      testSet: { blob: testSets[at].blob, tracks, taskNames: phase.tasks.map(({ name }) => name) },
      changedPrograms: changed.filter((one) => one.phase === phase.name).map(({ name }) => name),
      newPhaseId: randomUUID(),
      newVersionId: randomUUID(),
    })),
    basedOn: job.basedOn ?? undefined,
    previous: last
      ? {
          userId: last.userId,
          access: accessIn(parseDefinition(last.definition)),
          hasSameContent:
            // A later push may have been purged.
            (last.revision ?? revision) === revision &&
            last.definition === job.definition &&
            isDeepStrictEqual(last.files, job.files),
        }
      : undefined,
  };
}

const accessIn = ({ status, visibility }: Definition): Push['access'] => ({ status, visibility });

function settingsOf(phase: PhaseDefinition): PhaseSettings {
  const { name, feedback, quota, ceiling, final, reveal, inputsPublished = null } = phase;
  const [opens, closes, revealAt] = [phase.opens, phase.closes, reveal.at].map((text) =>
    text === null ? null : new Date(text),
  );
  const times = { opens, closes, revealAt, inputsPublished };
  const reveals = { revealEvery: reveal.every ?? null, revealEntries: reveal.entries };
  return { name, feedback, quota, ceiling, final, ...reveals, ...times };
}
