import { dataOf } from '@holdout/client';
import { entryNames } from '@holdout/formats/tables';
import { useQuery } from '@tanstack/react-query';
import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import { api, REFRESH_MS } from '../api.js';
import { BUDGETS, type Budget } from '../benchmark/words.js';
import { useBoardParams } from '../board/use-board.js';
import { Select } from '../ui/form.js';
import { amount, count, score, type Digits } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { useUrlState } from '../ui/url-state.js';
import { Plot, type Point, type XAxis } from './plot.js';
import { PointsTable } from './points-table.js';

export function CostChart({ precision }: { precision: Digits }): ReactNode {
  const [url, set] = useUrlState();
  const budget = (Object.keys(BUDGETS).find((key) => key === url.budget) ?? 'parameters') as Budget;
  const { path, query } = useBoardParams();
  const params = { path, query: { ...query, budget } };
  const costs = useQuery({
    queryKey: ['costs', params],
    queryFn: () => dataOf(api.GET('/api/v1/benchmarks/{slug}/leaderboard/costs', { params })),
    refetchInterval: REFRESH_MS,
  });
  const title = BUDGETS[budget];
  return (
    <section>
      <h2>Score against cost</h2>
      <p className="muted">
        Filled points are the frontier: none does better at as low a declared cost.
      </p>
      <Loaded query={costs}>
        {({ total, points: entries }) => {
          const names = entryNames(entries);
          const points = entries.map(
            ({ submissionId, cost, median, interval, onFrontier }, at) => ({
              ...{ id: submissionId, name: names[at], median, interval },
              x: cost,
              isMarked: onFrontier,
              words: `${names[at]}: ${score(median, precision)} with ${amount(cost)}`,
            }),
          );
          if (points.length === 0) return <Empty>No entry declares this cost.</Empty>;
          const spell = ({ x, isMarked }: Point): string =>
            `${amount(x)}${isMarked ? ' (frontier)' : ''}`;
          return (
            <>
              <Plot label={`Score against ${title}`} points={points} xAxis={logAxis(points)} />
              {total > points.length && (
                <p className="muted">
                  Of {count(total)} entries, the frontier and the best others are drawn.
                </p>
              )}
              <PointsTable points={points} precision={precision} xTitle={title} spell={spell} />
            </>
          );
        }}
      </Loaded>
      <div className="toolbar cost">
        <Select
          label="Cost, on a log scale"
          value={budget}
          options={Object.entries(BUDGETS)}
          onChange={({ target }) => set({ budget: target.value })}
        />
      </div>
    </section>
  );
}

/** A logarithmic axis, on which a cost of 0 is drawn at 1. */
function logAxis(points: Point[]): XAxis {
  const power = (x: number): number => Math.log10(Math.max(1, x));
  const powers = points.map(({ x }) => power(x));
  const low = Math.floor(Math.min(...powers));
  const scale = scaleLinear([low, Math.max(low + 1, Math.ceil(Math.max(...powers)))], [0, 1]);
  return {
    place: (x) => scale(power(x)),
    ticks: (most) =>
      scale
        .ticks(most)
        .filter(Number.isInteger)
        .map((tick) => [10 ** tick, amount(10 ** tick)]),
  };
}
