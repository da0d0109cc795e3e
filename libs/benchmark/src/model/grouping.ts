/** The items that share a key, in order of first appearance. */
export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** What `valueOf` makes of the items that share each `field`. Any text is safe as a key. */
export function recordBy<Field extends string, Item extends Record<Field, string>, Value>(
  items: Item[],
  field: Field,
  valueOf: (group: Item[]) => Value,
): Record<string, Value> {
  const groups = groupBy(items, (item) => item[field]);
  return Object.fromEntries(groups.map((group) => [group[0][field], valueOf(group)]));
}

/** The position of each value among `distinct`, which holds each of them once. */
export function positionsIn(distinct: string[], values: string[]): number[] {
  const positions = new Map(distinct.map((value, position) => [value, position]));
  return values.map((value) => positions.get(value) ?? 0);
}

/** At most `most` items, in order, from all over the list. The steps vary, so that no period is favoured. */
export function evenSample<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items;
  const startOf = (at: number): number => Math.floor((at * items.length) / most);
  return Array.from({ length: most }, (_, at) => {
    const within = (at * Math.SQRT2) % 1;
    return items[startOf(at) + Math.floor(within * (startOf(at + 1) - startOf(at)))];
  });
}
