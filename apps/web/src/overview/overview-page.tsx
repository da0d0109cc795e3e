import { dataOf, type Schemas } from '@holdout/client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, REFRESH_MS } from '../api.js';
import { PhaseTrackPicker } from '../benchmark/phase-track-picker.js';
import { phaseOf, useBenchmark } from '../benchmark/use-benchmark.js';
import { ReleaseNotes } from '../board/board-notes.js';
import { ExportLinks } from '../board/export-links.js';
import { OtherScores } from '../board/other-scores.js';
import { ScoreViewPicker } from '../board/score-view-picker.js';
import { useScoreView } from '../entry/use-score-view.js';
import { counted } from '../ui/format.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Pager, usePage } from '../ui/pager.js';
import { Title } from '../ui/title.js';
import { useUrlState } from '../ui/url-state.js';
import { OverviewTable } from './overview-table.js';

export function Component(): ReactNode {
  const benchmark = useBenchmark();
  const { slug, title } = benchmark;
  const [{ phase, sort }, set] = useUrlState();
  const view = { phase, sort, ...useScoreView() };
  const params = { path: { slug }, query: { ...view, ...usePage() } };
  const query = useQuery({
    queryKey: ['board', 'overview', params],
    queryFn: ({ signal }) =>
      dataOf(api.GET('/api/v1/benchmarks/{slug}/overview', { params, signal })),
    refetchInterval: REFRESH_MS,
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <Title parts={['Overview', title]} />
      <div className="toolbar">
        <PhaseTrackPicker phaseOnly />
        <ScoreViewPicker />
      </div>
      <Loaded query={query}>
        {(overview) => (
          <>
            <ReleaseNotes
              {...overview}
              of={phaseOf(benchmark, overview.phase)}
              precision={overview.tracks.at(0)?.precision ?? {}}
            />
            {overview.sealed && <OtherScores />}
            {!overview.sealed && overview.total === 0 && <Empty>No entries yet.</Empty>}
            {overview.total > 0 && (
              <>
                <OverviewTable overview={overview} onSort={(track) => set({ sort: track })} />
                <Pager total={overview.total} />
                <Legend {...overview} />
                <ExportLinks path={`/api/v1/benchmarks/${slug}/overview/export`} query={view} />
              </>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

function Legend({ phase, version, sort, tracks, total }: Schemas['Overview']): ReactNode {
  const lower = tracks.filter(({ direction }) => direction === 'lower').map(({ name }) => name);
  const sentences = [
    `${counted(total, 'row')} and ${counted(tracks.length, 'track')} of the phase ${phase}, on version ${version} of the test set.`,
    'A cell has the median over seeds, and the rank on that track’s board, where the intervals are.',
    lower.length > 0 && `Lower is better in ${lower.join(', ')}.`,
    sort === null
      ? 'Rows are in order of the number of tracks, then of mean rank, which is no overall ranking. Choose a track’s name to sort by it.'
      : `Rows are in the order of ${sort}.`,
    'An anonymous entry has a row of its own.',
  ];
  return <p className="legend">{sentences.filter(Boolean).join(' ')}</p>;
}
