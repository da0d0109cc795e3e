import type { Examples } from '../model/index.js';

/** `PUBLIC` or `PRIVATE` for each of a task's rows, in the manifest's order. It is as secret as the labels. */
export type SplitMask = string;
export const PUBLIC = '1';
export const PRIVATE = '0';

/** The groups of a task's rows that are resampled together. They are as secret as the labels. */
export interface Clusters {
  /** The clusters' ids, sorted. Unlike its number, an id stays the same when other clusters come or go. */
  ids: string[];
  /** Each row's place in `ids`. */
  of: number[];
}

/** All that is secret about one task's rows. */
export interface HiddenRows extends Omit<Examples, 'names'> {
  task: string;
  /** Each row's id or name, or null where rows have only their positions. */
  names: string[] | null;
  clusters: Clusters | null;
  split: SplitMask | null;
}

/** For each row of one task, the row of another that is the same example, or -1. */
export type Pairing = number[];

/** Two tasks are nearly the same only if they share this much of the larger one's rows. */
const LEAST_SHARED = 0.9;
/** Their labels may then differ in at most this share of the rows in which unrelated labels would. */
const MOST_DIFFERING = 0.2;
/** Unrelated labels must be expected to differ in this many rows, or agreement may be chance. */
const LEAST_EVIDENCE = 50;

export const nameOf = ({ names }: HiddenRows, row: number): string => names?.[row] ?? String(row);

/** Pairs these rows with those of any other list that have the same key. Repeats are paired in their order. */
export function pairerByKey<Key>(own: ArrayLike<Key>): (other: ArrayLike<Key>) => Pairing {
  const firstRows = new Map<Key, number>();
  const nextRows = new Int32Array(own.length);
  for (let row = own.length - 1; row >= 0; row--) {
    nextRows[row] = firstRows.get(own[row]) ?? -1;
    firstRows.set(own[row], row);
  }
  return (other) => {
    const pairing = new Array<number>(own.length).fill(-1);
    // At each key's first row stands the next of its rows that has no partner.
    const waiting = nextRows.map((_, row) => row);
    for (let partner = 0; partner < other.length; partner++) {
      const first = firstRows.get(other[partner]);
      if (first === undefined || waiting[first] < 0) continue;
      pairing[waiting[first]] = partner;
      waiting[first] = nextRows[waiting[first]];
    }
    return pairing;
  };
}

const namesOf = (rows: HiddenRows): string[] => rows.labels.map((_, row) => nameOf(rows, row));

/** Rows that share a name, as a repeated word pair does, are paired in their order. */
export const pairByName = (own: HiddenRows, other: HiddenRows): Pairing =>
  pairerByKey(namesOf(own))(namesOf(other));

function pairByFileOrder(own: HiddenRows, other: HiddenRows): Pairing {
  const places: number[] = [];
  other.labels.forEach((_, row) => (places[other.fileRows?.[row] ?? row] = row));
  return own.labels.map((_, row) => places.at(own.fileRows?.[row] ?? row) ?? -1);
}

/** How the rows of two tasks pair up, if they have the same labels or nearly so. */
export function pairSameLabels(own: HiddenRows, other: HiddenRows): Pairing | undefined {
  const sizes = [own.labels.length, other.labels.length];
  if (Math.min(...sizes) < LEAST_SHARED * Math.max(...sizes)) return undefined;
  for (const pair of [pairByName, pairByFileOrder]) {
    const pairing = pair(own, other);
    if (agree(own.labels, other.labels, pairing)) return pairing;
  }
  return undefined;
}

/** Whether the labels nearly agree, by Cohen's kappa: unbalanced sets agree in most rows by chance. */
function agree(own: string[], other: string[], pairing: Pairing): boolean {
  const shared = own.filter((_, row) => pairing[row] >= 0);
  const partners = pairing.filter((partner) => partner >= 0).map((partner) => other[partner]);
  const { differing, byChance } = disagreement(shared, partners);
  const size = Math.max(own.length, other.length);
  if (shared.length === size && differing === 0) return true;
  return (
    shared.length >= LEAST_SHARED * size &&
    byChance >= LEAST_EVIDENCE &&
    differing <= MOST_DIFFERING * byChance
  );
}

/** In how many rows two lists of labels differ, and in how many they would if they were unrelated. */
export function disagreement<Label>(
  own: Label[],
  other: Label[],
): { differing: number; byChance: number } {
  const otherCounts = countEach(other);
  let byChance = own.length;
  for (const [label, count] of countEach(own)) {
    byChance -= (count * (otherCounts.get(label) ?? 0)) / own.length;
  }
  return { differing: own.filter((label, row) => label !== other[row]).length, byChance };
}

export function countEach<Value>(values: Iterable<Value>): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
