import { mean } from '@holdout/metrics';
import { type Breakdown, groupBy } from '../model/index.js';

/** Each run's tables, averaged cell by cell over the runs that have a value there. */
export function meanBreakdown(runs: Breakdown[][]): Breakdown[] {
  return groupBy(runs.flat(), ({ id }) => id).map((tables) => ({
    ...tables[0],
    rows: groupBy(
      tables.flatMap(({ rows }) => rows),
      ({ name }) => name,
    ).map((rows) => ({
      name: rows[0].name,
      values: tables[0].columns.map((_, column) => {
        const values = rows.flatMap(({ values }) => values[column] ?? []);
        return values.length > 0 ? mean(values) : null;
      }),
    })),
  }));
}
