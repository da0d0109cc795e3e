import { dataOf, type Schemas } from '@holdout/client';
import { api } from '../api.js';

const LIMIT = 1000;

/** A whole list, for a choice that must not leave anything out. */
export async function everyPage<Item>(
  read: (page: { limit: number; offset: number }) => Promise<Item[]>,
): Promise<Item[]> {
  const items: Item[] = [];
  for (;;) {
    const page = await read({ limit: LIMIT, offset: items.length });
    items.push(...page);
    if (page.length < LIMIT) return items;
  }
}

export const readBenchmarks = (): Promise<Schemas['BenchmarkList']['benchmarks']> =>
  everyPage(
    async (query) =>
      (await dataOf(api.GET('/api/v1/benchmarks', { params: { query } }))).benchmarks,
  );
