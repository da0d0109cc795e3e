import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { dataOf, type Query, type Schemas } from '@holdout/client';
import { printable, type Problem } from '@holdout/formats';
import { CliError, report, type ReportOptions } from '../output.js';
import { connect } from '../remote/connect.js';
import { saveFile } from '../remote/save-file.js';
import { renderProblems } from '../render/problems.js';
import { indexPage, type StaticBoard } from '../render/static-page.js';

const BOARD = '/api/v1/benchmarks/{slug}/leaderboard';
const DESCRIPTION = 'benchmark.json';

type Export = Query<'exportLeaderboard'>;
type Benchmark = Schemas['Benchmark'];

export async function run(slug: string, directory: string, options: ReportOptions): Promise<void> {
  const api = connect();
  const path = { slug };
  const benchmark = await dataOf(api.GET('/api/v1/benchmarks/{slug}', { params: { path } }));
  await checkFolder(directory, slug);
  await mkdir(directory, { recursive: true });
  const files = [join(directory, DESCRIPTION)];
  await writeFile(files[0], `${JSON.stringify(benchmark, null, 2)}\n`);

  const boards: StaticBoard[] = [];
  for (const view of viewsOf(benchmark)) {
    const board = await dataOf(api.GET(BOARD, { params: { path, query: { ...view, limit: 1 } } }));
    const params = (query: Export): { path: typeof path; query: Export } => ({
      path,
      query: { ...view, ...query },
    });
    const links: StaticBoard['links'] = [];
    for (const entries of board.sealed ? [] : (['best', 'all'] as const)) {
      for (const format of ['csv', 'json'] as const) {
        // No name of a phase or track has a +.
        const name = `${[board.phase, board.track, board.basis, entries].join('+')}.${format}`;
        const call = api.GET(`${BOARD}/export`, {
          params: params({ entries, format }),
          parseAs: 'stream',
        });
        files.push(await saveFile(call, directory, name));
        links.push({ name, entries, format });
      }
    }
    const table = await dataOf(
      api.GET(`${BOARD}/export`, { params: params({ format: 'html' }), parseAs: 'text' }),
    );
    boards.push({ ...board, table, links });
  }
  files.push(join(directory, 'index.html'));
  await writeFile(files[files.length - 1], indexPage(benchmark, boards, new Date()));

  const warnings = warningsOf(benchmark);
  report(options, { files, warnings }, () =>
    [...files.map(printable), ...renderProblems({ problems: [], warnings })].join('\n'),
  );
}

/** Each track's board, and after a reveal the live one that came before it. */
const viewsOf = ({
  phases,
}: Benchmark): Pick<Query<'getLeaderboard'>, 'phase' | 'track' | 'basis'>[] =>
  phases.flatMap(({ name: phase, tracks, feedback, reveal }) =>
    tracks.flatMap(({ name: track }) => [
      { phase, track },
      ...(feedback === 'sealed' && reveal.count > 0
        ? [{ phase, track, basis: 'public' as const }]
        : []),
    ]),
  );

async function checkFolder(directory: string, slug: string): Promise<void> {
  if ((await readdir(directory).catch(() => [])).length === 0) return;
  const earlier = await readFile(join(directory, DESCRIPTION), 'utf8')
    .then((text) => JSON.parse(text) as Partial<Benchmark> | null)
    .catch(() => null);
  if (earlier?.slug === slug) return;
  throw new CliError('exists', `${directory} holds other files. Name an empty or a new folder.`);
}

function warningsOf({ status, visibility, phases }: Benchmark): Problem[] {
  const warnings = phases.flatMap(({ name, state, feedback, reveal }) => {
    const isOpen = state !== 'closed' && status !== 'archived';
    if (!isOpen && (feedback === 'full' || reveal.count > 0)) return [];
    const message = `The phase ${name} is not ${isOpen ? 'closed' : 'revealed'}, so its board may still change.`;
    return { code: 'not-finished', message };
  });
  if (status !== 'draft' && visibility === 'public') return warnings;
  const message = 'This benchmark is not public. Whoever gets these files can read its boards.';
  return [...warnings, { code: 'not-public', message }];
}
