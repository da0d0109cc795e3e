import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { dataOf, type Api, type Schemas } from '@holdout/client';
import { printable, type Problem } from '@holdout/formats';
import { connect } from '../../remote/connect.js';
import { CliError, report, type ReportOptions } from '../../terminal/output.js';
import { renderProblems } from '../../terminal/problems.js';
import { saveBoard, saveOverview, type View } from './save-tables.js';
import { indexPage, PAGES, type Section } from './static-page.js';

const DESCRIPTION = 'benchmark.json';

type Benchmark = Schemas['Benchmark'];

export async function run(slug: string, directory: string, options: ReportOptions): Promise<void> {
  const api = connect();
  const path = { slug };
  const benchmark = await dataOf(api.GET('/api/v1/benchmarks/{slug}', { params: { path } }));
  await checkFolder(directory, slug);
  await mkdir(directory, { recursive: true });
  const files = [join(directory, DESCRIPTION)];
  // Its warnings are for organisers alone.
  const inPublic = { ...benchmark, warnings: undefined };
  await writeFile(files[0], `${JSON.stringify(inPublic, null, 2)}\n`);

  files.push(...(await savePages(api, benchmark, join(directory, PAGES))));

  const warnings = warningsOf(benchmark);
  const sections: Section[] = [];
  for (const { tracks, ...view } of viewsOf(benchmark)) {
    const target = { api, slug, directory };
    const overview = tracks.length > 1 ? await saveOverview(target, view, warnings) : undefined;
    if (overview) sections.push(overview);
    for (const track of tracks) sections.push(await saveBoard(target, { ...view, track }));
  }
  files.push(...sections.flatMap(({ links }) => links.map(({ path }) => path)));
  files.push(join(directory, 'index.html'));
  await writeFile(files[files.length - 1], indexPage(benchmark, sections, new Date()));

  report(options, { files, warnings }, () =>
    [...files.map(printable), ...renderProblems({ warnings })].join('\n'),
  );
}

async function savePages(
  api: Api,
  { slug, pages = [] }: Benchmark,
  folder: string,
): Promise<string[]> {
  const files: string[] = [];
  for (const { name } of pages) {
    const params = { path: { slug, name } };
    const { text } = await dataOf(api.GET('/api/v1/benchmarks/{slug}/pages/{name}', { params }));
    const file = join(folder, `${encodeURIComponent(name)}.md`);
    await mkdir(folder, { recursive: true });
    await writeFile(file, text);
    files.push(file);
  }
  return files;
}

/** Each phase's boards, and after a reveal the live ones that came before them. */
const viewsOf = ({ phases }: Benchmark): (View & { tracks: string[] })[] =>
  phases.flatMap(({ name: phase, tracks: all, policy: { live }, reveal }) => {
    const tracks = all.map(({ name }) => name);
    return [
      { phase, tracks },
      ...(live && reveal.count > 0 ? [{ phase, tracks, basis: live.basis }] : []),
    ];
  });

async function checkFolder(directory: string, slug: string): Promise<void> {
  if ((await readdir(directory).catch(() => [])).length === 0) return;
  const earlier = await readFile(join(directory, DESCRIPTION), 'utf8')
    .then((text) => JSON.parse(text) as Partial<Benchmark> | null)
    .catch(() => null);
  if (earlier?.slug === slug) return;
  throw new CliError('exists', `${directory} holds other files. Name an empty or a new folder.`);
}

function warningsOf({ status, visibility, phases }: Benchmark): Problem[] {
  const warnings = phases.flatMap(({ name, state, policy, reveal, withheld }) => {
    const isOpen = state !== 'closed' && status !== 'archived';
    if (!isOpen && !withheld && (!policy.revealed || reveal.count > 0)) return [];
    const message = `The phase ${name} is ${isOpen ? 'not closed' : withheld ? 'withheld' : 'not revealed'}, so its board may still change.`;
    return { code: 'not-finished', message };
  });
  if (status !== 'draft' && visibility === 'public') return warnings;
  const message = 'This benchmark is not public. Whoever gets these files can read its boards.';
  return [...warnings, { code: 'not-public', message }];
}
