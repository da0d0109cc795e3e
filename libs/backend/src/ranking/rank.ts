export type Direction = 'higher' | 'lower';

export interface Scored {
  value: number;
}

/** Scores that are equal on paper can differ in their last bits, by the order of a sum. */
export const comparable = (score: number): number => Number(score.toPrecision(12));

/** Best first. Equal scores keep their order, which is that of receipt. */
export function sorted<Entry extends Scored>(entries: Entry[], direction: Direction): Entry[] {
  const sign = direction === 'higher' ? -1 : 1;
  return entries.toSorted((a, b) => sign * (a.value - b.value));
}

/** The ranks of sorted entries. Equal scores share a rank. */
export function ranksOf(entries: Scored[]): number[] {
  const ranks: number[] = [];
  entries.forEach(({ value }, place) => {
    ranks.push(place > 0 && value === entries[place - 1].value ? ranks[place - 1] : place + 1);
  });
  return ranks;
}

/** The Pareto frontier of score against a cost, if that is finite. The entries must be sorted. */
export function frontier<Entry extends Scored>(
  entries: Entry[],
  cost: (entry: Entry) => number,
): Entry[] {
  const kept: Entry[] = [];
  const costOf = (entry?: Entry): number => (entry ? cost(entry) : Infinity);
  for (const entry of entries.filter((one) => costOf(one) < Infinity)) {
    while (kept.at(-1)?.value === entry.value && costOf(entry) < costOf(kept.at(-1))) kept.pop();
    const last = kept.at(-1);
    const isTwin = last?.value === entry.value && costOf(last) === costOf(entry);
    if (isTwin || costOf(entry) < costOf(last)) kept.push(entry);
  }
  return kept;
}
