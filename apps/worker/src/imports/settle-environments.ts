import {
  environmentsFor,
  Evaluation,
  TestSetVersion,
  UNFINISHED,
  type Import,
} from '@holdout/backend';
import { programNeeds, type PhaseDefinition } from '@holdout/benchmark';
import { quote, type Problem } from '@holdout/formats';
import { In, type EntityManager } from 'typeorm';

const imagesOf = ({ tasks }: PhaseDefinition): string[] =>
  programNeeds(tasks).flatMap(({ environment, image }) => (environment ? [] : (image ?? [])));

/** Warns of each image that no worker mapped when the push came. */
export function unmappedImages(phases: PhaseDefinition[], job: Import): Problem[] {
  return [...new Set(phases.flatMap(imagesOf))]
    .filter((image) => !job.environments.includes(image))
    .map((image) => ({
      code: 'image-not-mapped',
      message:
        `No live worker maps the image ${quote(image)} to an environment, so the program runs with ` +
        "the system's python3. If it needs more, ask the admin to add the image to " +
        'HOLDOUT_ENVIRONMENTS, and push again.',
    }));
}

/**
 * Has a stored version follow the workers' present mapping of images, unless some entry is scored in
 * the environments that it has. Returns the warnings for the phase. Hold the benchmark's lock.
 */
export async function settleEnvironments(
  manager: EntityManager,
  job: Import,
  phase: PhaseDefinition,
  stored: TestSetVersion | null,
): Promise<Problem[]> {
  const environments = environmentsFor(phase.tasks, job.environments);
  const moved = imagesOf(phase).filter(
    (image) => stored && stored.environments.includes(image) !== environments.includes(image),
  );
  if (!stored || moved.length === 0) return unmappedImages([phase], job);

  const inUse = { testSetId: stored.id, status: In([...UNFINISHED, 'scored']) };
  if (!(await manager.existsBy(Evaluation, inUse))) {
    if (!job.dryRun) await manager.update(TestSetVersion, stored.id, { environments });
    const gained = moved.filter((image) => environments.includes(image));
    return [
      ...unmappedImages([phase], job),
      ...gained.map((image) => ({
        code: 'environment-changed',
        message: `In the phase ${quote(phase.name)}, the program now runs in the environment for ${quote(image)}.`,
      })),
    ];
  }
  return moved.map((image) => {
    const kept = stored.environments.includes(image)
      ? `the environment for ${quote(image)}, and submissions wait until a worker maps it again`
      : `the system's python3, although a worker now maps ${quote(image)}`;
    const message =
      `Version ${stored.version} of the phase ${quote(phase.name)} has entries, so it keeps ${kept}. ` +
      'To change that, set `program.environment`, which makes a new version.';
    return { code: 'environment-kept', message };
  });
}
