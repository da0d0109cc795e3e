import { createHmac } from 'node:crypto';
import { counted, InputError, type Problem } from '@holdout/formats';
import type { PhaseDefinition, TaskDefinition } from '../definition/definition.js';
import {
  type HiddenRows,
  nameOf,
  pairByName,
  type Pairing,
  pairSameLabels,
  PRIVATE,
  PUBLIC,
  type Sides,
} from './hidden-rows.js';
import type { TestSet } from './test-set.js';

const PUBLIC_SHARE = 0.3;
const FEWEST_EXAMPLES = 1000;

export interface SplitOptions {
  /** Secret, and the same for all of a benchmark's phases and versions. */
  splitKey?: Uint8Array;
  /** The phase's latest version, whose rows keep their sides. */
  previous?: TestSet;
}

/** A task that is split already, and has rows of the one at hand. */
interface Precedent {
  rows: HiddenRows;
  pairing: Pairing;
}

/** The sides of each task that has any. `read` has those that columns give. */
export function splitTasks(
  phase: PhaseDefinition,
  read: TestSet,
  { splitKey, previous }: SplitOptions,
): { ofTasks: (Sides | null)[]; warnings: Problem[] } {
  const key = phase.feedback === 'sealed' ? splitKey : undefined;
  const earlier =
    previous?.manifest.tasks
      .filter((task) => previous.hasBasis(task, 'public'))
      .map((task) => previous.hiddenRows(task)) ?? [];
  const done: HiddenRows[] = [];
  const problems: Problem[] = [];
  const warnings: Problem[] = [];

  const ofTasks = read.manifest.tasks.map((task, at) => {
    if (!key && !read.hasBasis(task, 'public')) return null;
    const rows = read.hiddenRows(task);
    const precedent = findPrecedent(rows, rows.sides ? earlier : [...earlier, ...done]);
    const kept = precedent?.pairing.map((row) => precedent.rows.sides?.[row]) ?? [];
    const sides = rows.sides ?? (key ? drawSides(rows, kept, precedent?.rows, key) : '');

    const moved = kept.filter((side, row) => side !== undefined && side !== sides[row]).length;
    if (moved > 0) {
      const message =
        `\`columns.split\` would move ${counted(moved, 'example')} between public and private, which ` +
        'shows what was sealed. Keep the sides of the last version, or use a new phase with new data.';
      problems.push(about(phase.tasks[at], 'split-moved', message));
    }
    if (precedent && !rows.names && precedent.rows.labels.length !== task.size) {
      const message =
        'The number of examples has changed, and their ids are their positions. Sides follow ids: if ' +
        'rows were added or removed anywhere but at the end, others have changed sides. Then do not ' +
        'switch to this version, but give each row its earlier position in a column of ids.';
      warnings.push(about(phase.tasks[at], 'ids-are-positions', message));
    }
    done.push({ ...rows, sides });
    return sides;
  });
  if (problems.length > 0) throw new InputError(problems);
  return { ofTasks, warnings };
}

/** Refuses a side with nothing to score, and returns warnings. */
export function checkSides(phase: PhaseDefinition, testSet: TestSet): Problem[] {
  const problems: Problem[] = [];
  const warnings: Problem[] = [];
  testSet.manifest.tasks.forEach((task, at) => {
    if (!testSet.hasBasis(task, 'public')) return;
    const [shown, sealed] = (['public', 'private'] as const).map(
      (side) => testSet.units(task, side).filter((unit) => unit >= 0).length,
    );
    if (shown === 0 || sealed === 0) {
      const message =
        `The ${shown === 0 ? 'public' : 'private'} part has no example to score. Add examples or ` +
        'clusters, put some on each side with `columns.split`, or use `feedback: blind` with no split.';
      problems.push(about(phase.tasks[at], 'empty-side', message));
    } else if (phase.feedback === 'sealed' && shown + sealed < FEWEST_EXAMPLES) {
      const message =
        `There are only ${counted(shown + sealed, 'example')} to split. Below ${counted(FEWEST_EXAMPLES)}, ` +
        'chance moves the ranks far between the public and the private part. Consider `feedback: blind`.';
      warnings.push(about(phase.tasks[at], 'small-split', message));
    }
  });
  if (problems.length > 0) throw new InputError(problems);
  return warnings;
}

const about = ({ name, gold }: TaskDefinition, code: string, message: string): Problem => ({
  code,
  file: gold.paths[0],
  message: `${name}: ${message}`,
});

/** The task of this name. Failing that, one with these labels: new names must not draw a new split. */
function findPrecedent(own: HiddenRows, candidates: HiddenRows[]): Precedent | undefined {
  const namesake = candidates.find(({ task }) => task === own.task);
  const byName = namesake && { rows: namesake, pairing: pairByName(own, namesake) };
  if (byName?.pairing.some((row) => row >= 0)) return byName;
  for (const rows of candidates) {
    const pairing = pairSameLabels(own, rows);
    if (pairing) return { rows, pairing };
  }
  return byName;
}

const clusterOf = (rows: HiddenRows, row: number): string =>
  rows.clusters ? rows.clusters.ids[rows.clusters.of[row]] : nameOf(rows, row);

/** A row keeps its side; a new one takes its cluster's; and a new cluster's comes from the hash. */
function drawSides(
  rows: HiddenRows,
  kept: (string | undefined)[],
  earlier: HiddenRows | undefined,
  key: Uint8Array,
): Sides {
  const ofClusters = new Map([
    ...(earlier?.clusters && rows.clusters
      ? sidesOfClusters(earlier, [...(earlier.sides ?? '')])
      : []),
    ...sidesOfClusters(rows, kept),
  ]);
  const draw = (cluster: string): string => {
    const hash = createHmac('sha256', key).update(`${rows.task}\0${cluster}`).digest();
    const side = hash.readUInt32BE() < PUBLIC_SHARE * 2 ** 32 ? PUBLIC : PRIVATE;
    ofClusters.set(cluster, side);
    return side;
  };
  return rows.labels
    .map(
      (_, row) => kept[row] ?? ofClusters.get(clusterOf(rows, row)) ?? draw(clusterOf(rows, row)),
    )
    .join('');
}

/** A cluster with rows on both sides is private. */
function sidesOfClusters(rows: HiddenRows, sides: (string | undefined)[]): Map<string, string> {
  const found = new Map<string, string>();
  sides.forEach((side, row) => {
    const cluster = clusterOf(rows, row);
    if (side !== undefined && found.get(cluster) !== PRIVATE) found.set(cluster, side);
  });
  return found;
}
