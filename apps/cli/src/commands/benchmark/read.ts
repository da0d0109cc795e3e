import { dataOf, type Schemas } from '@holdout/client';
import { printable, ROUNDING_ONLY_SLOWS } from '@holdout/formats';
import { connect } from '../../remote/connect.js';
import {
  printableLines,
  report,
  type PageOptions,
  type ReportOptions,
} from '../../terminal/output.js';
import { renderProblems } from '../../terminal/problems.js';
import { listing } from '../../terminal/table.js';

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

export async function page(slug: string, name: string, options: ReportOptions): Promise<void> {
  const call = connect().GET(`${ONE}/pages/{name}`, { params: { path: { slug, name } } });
  report(options, await dataOf(call), ({ text }) => printableLines(text));
}

function render(benchmark: Schemas['Benchmark']): string {
  const { slug, title, description, pages = [], phases, fields, warnings } = benchmark;
  const rows = phases.map(({ name, state, opens, closes, feedback, quota, seeds, tracks }) => [
    ...[name, state, opens ?? '', closes ?? '', feedback, String(seeds)],
    Object.entries(quota)
      .map(([period, count]) => `${count} ${period}`)
      .join(', ') || 'none',
    tracks
      .map(({ name, tasks }) => (tasks.join() === name ? name : `${name}: ${tasks.join(', ')}`))
      .join('; '),
  ]);
  const text = printableLines(description);
  const links = pages
    .map((one) => `${printable(one.title)}: holdout benchmark page ${slug} ${one.name}`)
    .join('\n');
  const grid = listing(
    ['Phase', 'State', 'Opens', 'Closes', 'Feedback', 'Seeds', 'Quota', 'Tracks'],
    rows,
  );
  const notes = [...phases.flatMap(notesOn), ...renderProblems({ warnings })].join('\n');
  return [
    printable(title),
    text,
    links,
    grid,
    formatsOf(phases),
    fields && renderFields(fields),
    notes,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function renderFields(fields: Schemas['Field'][]): string {
  const rows = fields.map(({ name, title, choices, required, onBoard }) => [
    ...[name, title, choices.join(' | ') || 'text'],
    ...[required, onBoard].map((isSo) => (isSo ? 'yes' : 'no')),
  ]);
  return listing(['Field', 'Title', 'Takes', 'Required', 'On the board'], rows);
}

/** The files and columns that the organisers name. A phase is named only where the phases differ. */
function formatsOf(phases: Schemas['Benchmark']['phases']): string {
  const texts = phases.map(({ tasks }) =>
    tasks
      .filter(({ format }) => format)
      .map(({ files, format }) => [files.join(' or '), format].filter(Boolean).join(': '))
      .map((line) => `\n  ${printable(line)}`)
      .join(''),
  );
  if (new Set(texts).size === 1) return texts[0] && `Format of predictions:${texts[0]}`;
  return phases
    .flatMap(({ name }, at) => (texts[at] ? `Format of predictions in ${name}:${texts[at]}` : []))
    .join('\n');
}

function notesOn(phase: Schemas['Benchmark']['phases'][number]): string[] {
  const { name, reveal, record, late, withheld, policy } = phase;
  const onlyRounds = policy.revealed === null && typeof policy.live?.decimals === 'number';
  const notes = [
    onlyRounds && `Its scores are rounded. ${ROUNDING_ONLY_SLOWS}`,
    reveal.every && `Its final entries are revealed each ${reveal.every}.`,
    reveal.count > 0 && `It has been revealed${reveal.count > 1 ? ` ${reveal.count} times` : ''}.`,
    reveal.due && `${reveal.count > 0 ? 'Another' : 'Its'} reveal is due at ${reveal.due}.`,
    record && 'Its ranking is a record, which only an organiser can change.',
    late && 'A new entry would be marked late, and would not rank.',
    withheld && 'Its scores are withheld while another phase seals the same labels.',
  ].filter(Boolean);
  return notes.length > 0 ? [`Phase ${name}: ${notes.join(' ')}`] : [];
}
