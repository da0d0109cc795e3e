import {
  Benchmark,
  Evaluation,
  Phase,
  Submission,
  Track,
  UNFINISHED,
  type Import,
  type StoredFile,
} from '@holdout/backend';
import type { PhaseDefinition } from '@holdout/benchmark';
import { InputError, quote } from '@holdout/formats';
import { In, Not, type EntityManager } from 'typeorm';
import type { ImportedBenchmark } from '../scorer/operations.js';
import { publishVersion } from './publish-version.js';

/** Creates or updates the benchmark, inside the caller's transaction. */
export async function publish(
  manager: EntityManager,
  { definition, testSets }: ImportedBenchmark,
  files: StoredFile[],
  requestId: string | null,
): Promise<Import['versions']> {
  const { slug, title, description, canary, status, visibility, phases, tracks } = definition;
  const downloads = files
    .filter(({ name }) => definition.downloads.includes(name))
    .map((file) => ({ ...file, name: file.name.replace(/.*[\\/]/, '') }));
  // A key that the definition leaves out stays as the organiser last set it. The upsert also locks
  // the row, so that other pushes and submissions wait for this one.
  await manager.upsert(
    Benchmark,
    { slug, title, description, downloads, canary, status, visibility },
    ['slug'],
  );
  const { id: benchmarkId } = await manager.findOneByOrFail(Benchmark, { slug });
  await manager.upsert(
    Track,
    tracks.map(({ name }) => ({ benchmarkId, name })),
    ['benchmarkId', 'name'],
  );

  const dropped = await manager.findBy(Phase, {
    benchmarkId,
    name: Not(In(phases.map(({ name }) => name))),
  });
  for (const phase of dropped) {
    if (await hasEntries(manager, phase)) throw refusal(phase, 'it cannot be removed or renamed');
    await manager.delete(Submission, { phaseId: phase.id });
    await manager.delete(Phase, phase.id);
  }

  const versions: Import['versions'] = [];
  for (const [position, written] of phases.entries()) {
    const existing = await manager.findOneBy(Phase, { benchmarkId, name: written.name });
    const isEntered = existing !== null && (await hasEntries(manager, existing));
    if (isEntered && existing.feedback !== written.feedback) {
      throw refusal(existing, 'its `feedback` cannot change. Reveal it, or add a phase');
    }
    const phase = await manager.save(
      manager.create(Phase, {
        benchmarkId,
        liveVersion: 0,
        ...existing,
        position,
        ...settingsOf(written),
      }),
    );
    versions.push(
      await publishVersion(
        manager,
        phase,
        { ...testSets[position], tracks },
        { goesLive: !isEntered, requestId },
      ),
    );
  }
  return versions;
}

function settingsOf({
  name,
  feedback,
  quota,
  ceiling,
  opens,
  closes,
  final,
  reveal,
  inputsPublished,
}: PhaseDefinition): Partial<Phase> {
  const instant = (text: string | null): Date | null => (text === null ? null : new Date(text));
  const times = { opens: instant(opens), closes: instant(closes), revealAt: instant(reveal.at) };
  return {
    name,
    feedback,
    quota,
    ceiling,
    final,
    revealEntries: reveal.entries,
    inputsPublished: inputsPublished ?? null,
    ...times,
  };
}

export const hasEntries = (manager: EntityManager, { id }: Phase): Promise<boolean> =>
  manager.existsBy(Evaluation, { testSet: { phaseId: id }, status: In([...UNFINISHED, 'scored']) });

const refusal = ({ name }: Phase, consequence: string): InputError =>
  new InputError({
    code: 'has-entries',
    message: `The phase ${quote(name)} has entries, so ${consequence}.`,
  });
