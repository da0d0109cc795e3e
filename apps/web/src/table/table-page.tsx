import { dataOf, type Query } from '@holdout/client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import { PhaseTrackPicker } from '../benchmark/phase-track-picker.js';
import { useBenchmark } from '../benchmark/use-benchmark.js';
import { ExportLinks, TABLE_FORMATS } from '../board/export-links.js';
import { ScoreViewPicker } from '../board/score-view-picker.js';
import { EntryPicker } from '../compare/entry-picker.js';
import { NoneChosen } from '../compare/none-chosen.js';
import { useScoreView } from '../entry/use-score-view.js';
import { Copyable } from '../ui/copyable.js';
import { Select } from '../ui/form.js';
import { Loaded } from '../ui/loaded.js';
import { Title } from '../ui/title.js';
import { useUrlState } from '../ui/url-state.js';
import { TableOptions } from './table-options.js';
import { TablePreview } from './table-preview.js';

type TableQuery = Query<'getTable'>;

export function Component(): ReactNode {
  const { title, slug } = useBenchmark();
  const [url, set] = useUrlState();
  const { baseline, statistic, spread, metrics, merge, decimals, signatures } = url;
  // Only ids are passed on, so that no link can show an entry under another's name.
  const ids = url.rows?.split(',').filter((id) => id && !id.includes('=')) ?? [];
  const setRows = (rows: string[]): void =>
    set({ rows: rows.join(), baseline: rows.find((id) => id === baseline) });
  // The values are not checked here, since the server explains an unknown one.
  const options = { baseline, statistic, spread, metrics, merge, decimals, signatures };
  const query = { entry: ids, ...options, ...useScoreView() } as TableQuery;
  const table = useQuery({
    queryKey: ['table', slug, query],
    queryFn: async () => ({
      ids,
      ...(await dataOf(
        api.GET('/api/v1/benchmarks/{slug}/table', { params: { path: { slug }, query } }),
      )),
    }),
    enabled: ids.length > 0,
    placeholderData: keepPreviousData,
  });
  const rows = table.data?.rows.map(([name], at) => [table.data.ids[at], name] as [string, string]);
  return (
    <>
      <Title parts={['Table', title]} />
      <div className="toolbar">
        {ids.length === 0 && <PhaseTrackPicker />}
        <ScoreViewPicker />
        <EntryPicker label="Another entry" onChoose={(id) => setRows([...new Set([...ids, id])])} />
        <TableOptions rows={rows ?? []} />
      </div>
      {ids.length === 0 ? (
        <NoneChosen>Add entries here, or tick them on the leaderboard.</NoneChosen>
      ) : (
        <Loaded query={table}>
          {(shown) => (
            <>
              <TablePreview table={shown} ids={shown.ids} onChange={setRows} />
              <ExportLinks
                path={`/api/v1/benchmarks/${slug}/table/export`}
                query={query}
                formats={TABLE_FORMATS}
              />
              <Source query={query} />
            </>
          )}
        </Loaded>
      )}
    </>
  );
}

/** The table as text, to paste into a paper. */
function Source({ query }: { query: TableQuery }): ReactNode {
  const { slug } = useBenchmark();
  const [url, set] = useUrlState();
  const format = (url.format ?? 'latex') as Query<'exportTable'>['format'];
  const params = { path: { slug }, query: { ...query, format } };
  const source = useQuery({
    queryKey: ['table source', params],
    queryFn: () =>
      dataOf(api.GET('/api/v1/benchmarks/{slug}/table/export', { params, parseAs: 'text' })),
  });
  return (
    <>
      <div className="toolbar">
        <Select
          label="Copy as"
          value={format}
          options={Object.entries(TABLE_FORMATS)}
          onChange={({ target }) => set({ format: target.value }, true)}
        />
      </div>
      <Loaded query={source}>{(text) => <Copyable text={text} what="the table" />}</Loaded>
    </>
  );
}
