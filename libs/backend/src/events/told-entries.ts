import { precisionOf } from '@holdout/benchmark';
import { formatScore } from '@holdout/formats';
import { isLate, isListed, viewOf, type Basis, type EventData } from '@holdout/rules';
import { Any, type EntityManager } from 'typeorm';
import { inPublic } from '../benchmarks/attribution.js';
import { trackIn } from '../benchmarks/entries.js';
import { Submission, TestSetVersion, type BenchmarkEvent } from '../entities/index.js';

/** An entry in an event, as a visitor sees it. */
export interface ToldEntry {
  id: string;
  name: string;
  /** The name that the board shows. */
  team: string;
  track: string;
  baseline: boolean;
  /** Of the test set. */
  version: number;
  /** The suite's median, as the policy rounds it. Null while it is sealed or withheld. */
  score: { value: number; text: string; basis: Basis } | null;
}

const MEDIANS = `
  SELECT e.submission_id AS id, e.test_set_id AS "testSetId", sc.part, sc.median
  FROM evaluations e JOIN scores sc ON sc.evaluation_id = e.id WHERE e.submission_id = ANY ($1)`;

interface Median {
  id: string;
  testSetId: string;
  part: string;
  median: number;
}

/** Reads the entries of these events. The function that it returns gives null for one that is hidden. */
export async function entriesOfEvents(
  manager: EntityManager,
  events: BenchmarkEvent[],
): Promise<(event: BenchmarkEvent) => ToldEntry | null> {
  const ids = events.flatMap(({ submissionId }) => submissionId ?? []);
  if (ids.length === 0) return () => null;
  const submissions = await manager.find(Submission, {
    where: { id: Any(ids) },
    relations: { team: true, track: true, phase: true },
  });
  const testSets = await manager.findBy(TestSetVersion, {
    phaseId: Any(submissions.map(({ phaseId }) => phaseId)),
    hasBeenLive: true,
  });
  const medians = await manager.query<Median[]>(MEDIANS, [ids]);

  return (event) => {
    const entry = submissions.find(({ id }) => id === event.submissionId);
    if (!entry || !isListed(entry) || isLate(entry.phase, entry)) return null;
    const { id, name, phase, track } = entry;
    const { version, kind = 'open' } = event.data as Partial<EventData['leader.changed']>;
    const testSet = testSets.find((one) => one.phaseId === phase.id && one.version === version);
    if (!testSet) return null;

    const view = viewOf(phase, testSet, kind === 'revealed' && entry.revealedIn !== null);
    // To have led a board says something of its scores.
    if (event.type === 'leader.changed' && (view.isSealed || view.kind !== kind)) return null;
    const stored = medians.find(
      (one) => one.id === id && one.testSetId === testSet.id && one.part === view.part,
    );
    let score: ToldEntry['score'] = null;
    if (stored && !view.isSealed) {
      const names = trackIn(testSet, track.name)?.tasks ?? [];
      const tasks = testSet.tasks.filter((task) => names.includes(task.name));
      const value = view.round(stored.median);
      const text = formatScore(value, precisionOf(tasks, view.rounding));
      score = { value, text, basis: view.basis };
    }
    const [team, baseline] = [inPublic(entry).team.name, entry.isBaseline];
    return { id, name, team, track: track.name, baseline, version: testSet.version, score };
  };
}
