import { dataOf, type Schemas } from '@holdout/client';
import { api } from '../api.js';

const LIMIT = 1000;

/** Fetches every page of a list, for a selector that must offer all of it. */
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
