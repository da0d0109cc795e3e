import { createHmac } from 'node:crypto';
import { counted, InputError, type Problem } from '@holdout/formats';
import { isSplit } from '@holdout/rules';
import type { PhaseDefinition, TaskDefinition } from '../model/index.js';
import {
  type HiddenRows,
  nameOf,
  pairByName,
  type Pairing,
  pairSameLabels,
  PRIVATE,
  PUBLIC,
  type SplitMask,
} from './hidden-rows.js';
import type { TestSet } from './test-set.js';

const PUBLIC_SHARE = 0.3;
const FEWEST_EXAMPLES = 1000;

export interface SplitOptions {
  /** The secret that decides which rows are public. All of a benchmark's phases and versions share it. */
  splitKey?: Uint8Array;
  /** The phase's latest version. Its rows stay public or private as they were. */
  previous?: TestSet;
}

/** A task that is split already and shares rows with the one being split. */
interface EarlierSplit {
  rows: HiddenRows;
  pairing: Pairing;
}

/** Splits each task that needs it into public and private rows. `read` has the splits from columns. */
export function splitTasks(
  phase: PhaseDefinition,
  read: TestSet,
  { splitKey, previous }: SplitOptions,
): { ofTasks: (SplitMask | null)[]; warnings: Problem[] } {
  const key = isSplit(phase) ? splitKey : undefined;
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
    const former = findEarlierSplit(rows, rows.split ? earlier : [...earlier, ...done]);
    const kept = former?.pairing.map((row) => former.rows.split?.[row]) ?? [];
    const split = rows.split ?? (key ? drawSplit(rows, kept, former?.rows, key) : '');

    const moved = kept.filter((side, row) => side !== undefined && side !== split[row]).length;
    if (moved > 0) {
      const message =
        `\`columns.split\` would move ${counted(moved, 'example')} between public and private, which ` +
        'shows what was sealed. Keep the sides of the last version, or use a new phase with new data.';
      problems.push(about(phase.tasks[at], 'split-moved', message));
    }
    if (former && !rows.names && former.rows.labels.length !== task.size) {
      const message =
        'The number of examples has changed, and their ids are their positions. The split follows ids: if ' +
        'rows were added or removed anywhere but at the end, others have changed sides. Then do not ' +
        'switch to this version, but give each row its earlier position in a column of ids.';
      warnings.push(about(phase.tasks[at], 'ids-are-positions', message));
    }
    done.push({ ...rows, split });
    return split;
  });
  if (problems.length > 0) throw new InputError(problems);
  return { ofTasks, warnings };
}

/** Refuses a split whose public or private part is empty, and warns of a small one. */
export function checkSplits(phase: PhaseDefinition, testSet: TestSet): Problem[] {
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
    } else if (isSplit(phase) && shown + sealed < FEWEST_EXAMPLES) {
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

/** Finds an earlier split by the task's name, or else by its labels, so that renaming keeps the split. */
function findEarlierSplit(own: HiddenRows, candidates: HiddenRows[]): EarlierSplit | undefined {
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

/** A known row keeps its side, a new row takes its cluster's, and a new cluster's comes from a hash. */
function drawSplit(
  rows: HiddenRows,
  kept: (string | undefined)[],
  earlier: HiddenRows | undefined,
  key: Uint8Array,
): SplitMask {
  const ofClusters = new Map([
    ...(earlier?.clusters && rows.clusters
      ? sidesOfClusters(earlier, [...(earlier.split ?? '')])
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
