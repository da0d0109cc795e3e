import { dataOf, type Schemas } from '@holdout/client';
import { printable } from '@holdout/formats';
import { report, type PageOptions, type ReportOptions } from '../output.js';
import { connect } from '../remote/connect.js';
import { saveFile } from '../remote/save-file.js';
import { listing } from '../render/table.js';

const ONE = '/api/v1/benchmarks/{slug}';

export async function list({ json, ...query }: PageOptions): Promise<void> {
  const page = await dataOf(connect().GET('/api/v1/benchmarks', { params: { query } }));
  const rows = page.benchmarks.map(({ slug, title, status, visibility }) => [
    slug,
    title,
    status,
    visibility,
  ]);
  report({ json }, page, () =>
    listing(['Slug', 'Title', 'Status', 'Visibility'], rows, page.total),
  );
}

export async function show(slug: string, options: ReportOptions): Promise<void> {
  report(options, await dataOf(connect().GET(ONE, { params: { path: { slug } } })), render);
}

function render({ title, description, phases }: Schemas['Benchmark']): string {
  const rows = phases.map(({ name, state, opens, closes, feedback, quota, seeds, tracks }) => [
    ...[name, state, opens ?? '', closes ?? '', feedback, String(seeds)],
    Object.entries(quota)
      .map(([period, count]) => `${count} ${period}`)
      .join(', ') || 'none',
    tracks.map((track) => `${track.name}: ${track.tasks.join(', ')}`).join('; '),
  ]);
  const text = description.split(/\r?\n/).map(printable).join('\n').trim();
  const grid = listing(
    ['Phase', 'State', 'Opens', 'Closes', 'Feedback', 'Seeds', 'Quota', 'Tracks'],
    rows,
  );
  return [printable(title), text, grid].filter(Boolean).join('\n\n');
}

export async function download(
  slug: string,
  directory: string,
  options: ReportOptions & { phase?: string },
): Promise<void> {
  const api = connect();
  const { downloads, canary } = await dataOf(api.GET(ONE, { params: { path: { slug } } }));
  const params = { path: { slug }, query: { phase: options.phase } };
  const files = [
    await saveFile(
      api.GET(`${ONE}/sample`, { params, parseAs: 'stream' }),
      directory,
      'sample-submission.zip',
    ),
  ];
  for (const { name } of downloads) {
    const call = api.GET(`${ONE}/downloads/{name}`, {
      params: { path: { slug, name } },
      parseAs: 'stream',
    });
    files.push(await saveFile(call, directory, name));
  }
  const note = `Keep these files out of training corpora. Their canary is ${canary}`;
  report(options, { files, canary }, () => [...files, note].map(printable).join('\n'));
}
