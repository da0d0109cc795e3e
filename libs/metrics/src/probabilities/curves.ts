/** The areas under one label's curves, as its threshold falls. */

/**
 * The weight of the label's own rows, and of the others, in each slot. Slots are in rising order of
 * score: the odd ones are the distinct scores of the label's own rows, and the even ones lie between.
 */
export interface Slots {
  own: Float64Array;
  others: Float64Array;
  positives: number;
  negatives: number;
}

export interface Curve {
  area(slots: Slots): number | null;
  /** The derivative of the area by the weight of one row of each kind in each slot. */
  slopes(slots: Slots, area: number): Pick<Slots, 'own' | 'others'>;
}

/** Each row's slot. Only the label's own scores are sorted, which with many labels saves most of the work. */
export function slotsOfRows(
  scores: Float64Array,
  isOwn: Uint8Array,
): { of: Int32Array; count: number } {
  const levels = new Float64Array(scores.length);
  let size = 0;
  for (let row = 0; row < scores.length; row++) if (isOwn[row]) levels[size++] = scores[row];
  levels.subarray(0, size).sort();
  let distinct = 0;
  for (let at = 0; at < size; at++) {
    if (at === 0 || levels[at] !== levels[distinct - 1]) levels[distinct++] = levels[at];
  }
  const of = new Int32Array(scores.length);
  for (let row = 0; row < scores.length; row++) {
    const score = scores[row];
    let below = 0;
    for (let end = distinct; below < end;) {
      const middle = (below + end) >>> 1;
      if (levels[middle] < score) below = middle + 1;
      else end = middle;
    }
    of[row] = 2 * below + Number(below < distinct && levels[below] === score);
  }
  return { of, count: 2 * distinct + 1 };
}

/** The share of (positive, negative) pairs in which the positive scores higher. A tie counts a half. */
export const ROC: Curve = {
  area({ own, others, positives, negatives }) {
    let pairs = 0;
    for (let slot = 0, below = 0; slot < own.length; below += others[slot++]) {
      pairs += own[slot] * (below + others[slot] / 2);
    }
    return positives > 0 && negatives > 0 ? pairs / (positives * negatives) : null;
  },

  slopes({ own, others, positives, negatives }, area) {
    const slopes = { own: new Float64Array(own.length), others: new Float64Array(own.length) };
    for (let slot = 0, below = 0, above = positives; slot < own.length; slot++) {
      slopes.own[slot] = ((below + others[slot] / 2) / negatives - area) / positives;
      slopes.others[slot] = ((above - own[slot] / 2) / positives - area) / negatives;
      below += others[slot];
      above -= own[slot];
    }
    return slopes;
  },
};

/** The mean over positives of the precision at their score, with tied rows taken together. 0 with none. */
export const PRECISION_RECALL: Curve = {
  area({ own, others, positives }) {
    let total = 0;
    for (let slot = own.length - 1, hits = 0, taken = 0; slot >= 0; slot--) {
      hits += own[slot];
      taken += own[slot] + others[slot];
      if (own[slot] > 0) total += (own[slot] * hits) / taken;
    }
    return positives > 0 ? total / positives : 0;
  },

  // A row changes the precision of each positive that scores no higher, and a positive adds its own.
  slopes({ own, others, positives, negatives }, area) {
    const slopes = { own: new Float64Array(own.length), others: new Float64Array(own.length) };
    let [hits, taken, gain, loss] = [positives, positives + negatives, 0, 0];
    for (let slot = 0; slot < own.length && taken > 0; slot++) {
      gain += own[slot] / taken;
      loss += (own[slot] * hits) / (taken * taken);
      slopes.own[slot] = (hits / taken - area + gain - loss) / positives;
      slopes.others[slot] = -loss / positives;
      hits -= own[slot];
      taken -= own[slot] + others[slot];
    }
    return slopes;
  },
};
