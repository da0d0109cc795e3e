import type { Examples } from '../task-types/task-type.js';
import type { Clusters } from './clusters.js';

/** A character for each of a task's rows, in the manifest's order. As secret as the labels. */
export type Sides = string;
export const PUBLIC = '1';
export const PRIVATE = '0';

/** All that is secret about one task's rows. */
export interface HiddenRows extends Omit<Examples, 'names'> {
  task: string;
  /** Null where rows have only their positions. */
  names: string[] | null;
  clusters: Clusters | null;
  sides: Sides | null;
}

/** For each row of one task, the row of another that is the same example, or -1. */
export type Pairing = number[];

/** Of the larger task's rows, so many must be in the other for the two to be nearly the same. */
const LEAST_SHARED = 0.9;
/** Nearly the same labels differ in at most this share of the rows in which unrelated ones would. */
const MOST_DIFFERING = 0.2;
/** Where unrelated labels would differ in fewer rows, near agreement can be chance. */
const LEAST_EVIDENCE = 50;

export const nameOf = ({ names }: HiddenRows, row: number): string => names?.[row] ?? String(row);

/** Rows that share a name, as a repeated word pair does, are paired in their order. */
export function pairByName(own: HiddenRows, other: HiddenRows): Pairing {
  const places = new Map<string, number[]>();
  for (let row = other.labels.length - 1; row >= 0; row--) {
    const name = nameOf(other, row);
    if (!places.get(name)?.push(row)) places.set(name, [row]);
  }
  return own.labels.map((_, row) => places.get(nameOf(own, row))?.pop() ?? -1);
}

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

/** Cohen's kappa, since two sets that are mostly of one class agree in most rows by chance. */
function agree(own: string[], other: string[], pairing: Pairing): boolean {
  const counts = new Map<string, [number, number]>();
  const count = (label: string, side: 0 | 1): void => {
    const both = counts.get(label) ?? [0, 0];
    both[side]++;
    counts.set(label, both);
  };
  let shared = 0;
  let differing = 0;
  pairing.forEach((partner, row) => {
    if (partner < 0) return;
    shared++;
    if (own[row] !== other[partner]) differing++;
    count(own[row], 0);
    count(other[partner], 1);
  });
  const size = Math.max(own.length, other.length);
  if (shared === size && differing === 0) return true;
  let byChance = shared;
  for (const [a, b] of counts.values()) byChance -= (a * b) / shared;
  return (
    shared >= LEAST_SHARED * size &&
    byChance >= LEAST_EVIDENCE &&
    differing <= MOST_DIFFERING * byChance
  );
}
