import { dataOf, type Query, type Schemas } from '@holdout/client';
import {
  counted,
  formatScore,
  type TableFormat,
  roundingNote,
  UNROUNDED_NOTE,
} from '@holdout/formats';
import { connect } from '../../remote/connect.js';
import { marked, unreliableNotes } from '../../terminal/intervals.js';
import { report, type ReportOptions } from '../../terminal/output.js';
import { table } from '../../terminal/table.js';

type Options = ReportOptions & Query<'getOverview'> & { format?: TableFormat | 'json' };

export async function printOverview(slug: string, options: Options): Promise<void> {
  const { json, format, ...query } = options;
  const api = connect();
  const path = { slug };
  if (format) {
    const file = api.GET('/api/v1/benchmarks/{slug}/overview/export', {
      params: { path, query: { ...query, format } },
      parseAs: 'text',
    });
    process.stdout.write(await dataOf(file));
  } else {
    const params = { path, query };
    const overview = await dataOf(api.GET('/api/v1/benchmarks/{slug}/overview', { params }));
    report({ json }, overview, () => renderOverview(overview));
  }
}

function renderOverview(overview: Schemas['Overview']): string {
  const { phase, version, basis, provisional, unsealed, tracks, total, rows } = overview;
  if (overview.withheld) {
    return `The boards of the phase ${phase} are withheld until another phase, which seals the same labels, is revealed.`;
  }
  if (overview.sealed) return `The boards of the phase ${phase} are sealed until a reveal.`;
  if (total === 0) return 'No entries yet.';
  const lines = rows.map((row) => [
    row.name,
    ...tracks.map(({ name, precision }) => {
      if (!Object.hasOwn(row.tracks, name)) return '-';
      const { score, rank } = row.tracks[name];
      return marked(score, `${formatScore(score.median, precision)} (${rank})`);
    }),
  ]);
  const lower = tracks.filter(({ direction }) => direction === 'lower').map(({ name }) => name);
  const notes = [
    `Phase ${phase}, test set version ${version}. A cell has the median, and the rank on that track's board.`,
    lower.length > 0 && `Lower is better in ${lower.join(', ')}.`,
    basis !== 'all' &&
      `${provisional ? 'Provisional: these' : 'These'} are scores on the ${basis} part.`,
    unsealed && "These are sealed scores, of each team's best entry, final or not.",
    roundingNote(tracks.at(0)?.precision),
    overview.unrounded && UNROUNDED_NOTE,
    ...unreliableNotes(rows.flatMap((row) => Object.values(row.tracks).map(({ score }) => score))),
    rows.length < total &&
      `${counted(rows.length)} of ${counted(total)} shown. See --limit and --offset.`,
  ];
  const titles = tracks.map(({ name, measure }) => (measure ? `${name} (${measure})` : name));
  const grid = table([['Team', ...titles], ...lines], (at) => at === 0);
  return `${grid}\n\n${notes.filter(Boolean).join('\n')}`;
}
