/** Rows of equal value form a group, and groups are numbered by rising value. */
export interface TieGroups {
  of: Int32Array;
  /** The rows, group after group. */
  order: Int32Array;
  /** Where in `order` each group ends. */
  ends: Int32Array;
}

export function tieGroups(values: ArrayLike<number>): TieGroups {
  const order = Int32Array.from(values, (_, row) => row).sort((a, b) => values[a] - values[b]);
  const of = new Int32Array(values.length);
  const ends = new Int32Array(values.length);
  let count = 0;
  order.forEach((row, place) => {
    if (place === 0 || values[row] !== values[order[place - 1]]) count++;
    of[row] = count - 1;
    ends[count - 1] = place + 1;
  });
  return { of, order, ends: ends.subarray(0, count) };
}

/** Gives each row the weight of its block, and returns the total. */
export function weighRows(
  weights: ArrayLike<number>,
  blockOf: Int32Array,
  rows: Float64Array,
): number {
  let total = 0;
  for (let row = 0; row < rows.length; row++) {
    const block = blockOf[row];
    total += rows[row] = block < 0 ? 0 : weights[block];
  }
  return total;
}
