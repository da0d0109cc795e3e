import { ApiProblem, dataOf, type Api, type Query } from '@holdout/client';
import type { Problem } from '@holdout/formats';
import { saveFile } from '../../remote/save-file.js';
import type { Section } from './static-page.js';

const BOARD = '/api/v1/benchmarks/{slug}/leaderboard';
const OVERVIEW = '/api/v1/benchmarks/{slug}/overview';

const OVERVIEW_FILES = [
  ['csv', 'csv', 'CSV'],
  ['json', 'json', 'JSON'],
  ['markdown', 'md', 'Markdown'],
  ['latex', 'tex', 'LaTeX'],
] as const;

export type View = Pick<Query<'getOverview'>, 'phase' | 'basis'>;

interface Target {
  api: Api;
  slug: string;
  directory: string;
}

// In the files' names + is a safe separator, since no phase or track name may contain one.

export async function saveBoard(
  { api, slug, directory }: Target,
  view: View & { track: string },
): Promise<Section> {
  const params = <More>(more: More): { path: { slug: string }; query: typeof view & More } => ({
    path: { slug },
    query: { ...view, ...more },
  });
  const board = await dataOf(api.GET(BOARD, { params: params({ limit: 1 }) }));
  const links: Section['links'] = [];
  for (const entries of board.sealed ? [] : (['best', 'all'] as const)) {
    for (const format of ['csv', 'json'] as const) {
      const name = `${[board.phase, board.track, board.basis, entries].join('+')}.${format}`;
      const call = api.GET(`${BOARD}/export`, {
        params: params({ entries, format }),
        parseAs: 'stream',
      });
      const words = `${entries === 'best' ? 'This board' : 'All entries'} as ${format.toUpperCase()}`;
      links.push({ name, words, path: await saveFile(call, directory, name) });
    }
  }
  const html = params({ format: 'html' as const });
  const table = await dataOf(api.GET(`${BOARD}/export`, { params: html, parseAs: 'text' }));
  return { ...board, table, links };
}

/** One that is too large to export is left out, with a warning: the boards have all its figures. */
export async function saveOverview(
  { api, slug, directory }: Target,
  view: View,
  warnings: Problem[],
): Promise<Section | undefined> {
  const path = { slug };
  const first = { path, query: { ...view, limit: 1 } };
  const overview = await dataOf(api.GET(OVERVIEW, { params: first }));
  let table: string;
  try {
    const params = { path, query: { ...view, format: 'html' as const } };
    table = await dataOf(api.GET(`${OVERVIEW}/export`, { params, parseAs: 'text' }));
  } catch (error) {
    if (!(error instanceof ApiProblem) || error.document.code !== 'overview-too-large') throw error;
    const message = `The overview of the phase ${overview.phase} is too large, and is left out.`;
    warnings.push({ code: error.document.code, message });
    return undefined;
  }
  const links: Section['links'] = [];
  for (const [format, extension, words] of overview.sealed ? [] : OVERVIEW_FILES) {
    const name = `${overview.phase}+${overview.basis}+overview.${extension}`;
    const params = { path, query: { ...view, format } };
    const call = api.GET(`${OVERVIEW}/export`, { params, parseAs: 'stream' });
    links.push({ name, words: `As ${words}`, path: await saveFile(call, directory, name) });
  }
  return { ...overview, table, links };
}
