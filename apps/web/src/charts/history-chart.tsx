import { dataOf } from '@holdout/client';
import { entryNames } from '@holdout/formats/tables';
import { useQuery } from '@tanstack/react-query';
import { scaleTime } from 'd3-scale';
import type { ReactNode } from 'react';
import { api, REFRESH_MS } from '../api.js';
import { useBoardParams } from '../board/use-board.js';
import { score, type Digits } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { day } from '../ui/time.js';
import { Plot, type Point, type XAxis } from './plot.js';
import { PointsTable } from './points-table.js';

const HOUR_MS = 3_600_000;

export function HistoryChart({ precision }: { precision: Digits }): ReactNode {
  const params = useBoardParams();
  const history = useQuery({
    queryKey: ['history', params],
    queryFn: () => dataOf(api.GET('/api/v1/benchmarks/{slug}/leaderboard/history', { params })),
    refetchInterval: REFRESH_MS,
  });
  return (
    <section>
      <h2>Best score over time</h2>
      <p className="muted">
        Each entry that beat all before it, with its 95% interval if it has one.
      </p>
      <Loaded query={history}>
        {({ records }) => {
          const names = entryNames(records);
          const points = records.map(({ submissionId, receivedAt, median, interval }, at) => ({
            ...{ id: submissionId, name: names[at], median, interval },
            x: Date.parse(receivedAt),
            isMarked: true,
            words: `${names[at]}: ${score(median, precision)} on ${day(receivedAt)}`,
          }));
          if (points.length === 0) return <Empty>No entries yet.</Empty>;
          const spell = ({ x }: Point): string => day(new Date(x).toISOString());
          return (
            <>
              <Plot label="Best score over time" points={points} xAxis={timeAxis(points)} />
              <PointsTable points={points} precision={precision} xTitle="Received" spell={spell} />
            </>
          );
        }}
      </Loaded>
    </section>
  );
}

function timeAxis(points: Point[]): XAxis {
  const [first, last] = [points[0].x, points[points.length - 1].x];
  const scale = scaleTime([Math.min(first, last - HOUR_MS), last], [0, 1]);
  const hours = (last - first) / HOUR_MS;
  const parts: Intl.DateTimeFormatOptions =
    hours > 24 * 200
      ? { month: 'short', year: 'numeric' }
      : {
          day: 'numeric',
          month: 'short',
          ...(hours < 24 * 7 && { hour: '2-digit', minute: '2-digit' }),
        };
  return {
    place: scale,
    ticks: (most) => scale.ticks(most).map((tick) => [+tick, tick.toLocaleString('en-GB', parts)]),
  };
}
