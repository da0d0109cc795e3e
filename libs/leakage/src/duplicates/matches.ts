import type { Example } from '@holdout/formats';
import type { Match } from '../report.js';
import type { LabelRule, LabelSpan } from './label-rule.js';
import type { RowReader } from './rows.js';
import type { Hit } from './text-index.js';

/** The rows of a split that are equal after trimming. */
export interface Copies {
  first: Example;
  spelling: string;
  count: number;
  labels: LabelSpan;
}

/** What one comparison found. Only `matches` is capped. */
export interface Findings {
  matches: Match[];
  /** Positions of the rows that have any match. */
  rows: number[];
  /** Positions of the rows that have a match with another label. */
  conflicts: number[];
}

export interface Settings {
  width: number;
  symmetric: boolean;
  labels: LabelRule;
  reader: RowReader;
  matchesPerRow: number;
}

export const EXACT = { equal: true, similarity: 1, swapped: false };

/** Greater for a better match. Equal texts rank above 1, since different texts can share all 5-grams. */
export const rank = ({ equal, similarity, swapped }: Omit<Hit, 'text'>): number =>
  equal ? (swapped ? 2 : 3) : similarity;

export function toMatch(
  example: Example,
  other: Copies,
  hit: Omit<Hit, 'text'>,
  short: boolean,
  labels: LabelRule,
): Match {
  const exact = hit === EXACT;
  return {
    id: example.id,
    otherId: other.first.id,
    kind: exact ? 'exact' : hit.equal ? 'normalised' : 'near',
    exact,
    similarity: hit.similarity,
    possible: short,
    swapped: hit.swapped,
    labelsConflict: labels.conflicts(other.labels, example.label),
    copies: other.count,
    text: example.fields,
    otherText: other.first.fields,
  };
}
