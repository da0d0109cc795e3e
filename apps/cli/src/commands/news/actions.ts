import { dataOf, type Schemas } from '@holdout/client';
import { counted, decodeText, fileSource, printable } from '@holdout/formats';
import { connect } from '../../remote/connect.js';
import { retrying } from '../../remote/retry.js';
import {
  CliError,
  printableLines,
  report,
  reportNotice,
  type PageOptions,
  type ReportOptions,
} from '../../terminal/output.js';

const NEWS = '/api/v1/benchmarks/{slug}/news';

interface TextOptions extends ReportOptions {
  text?: string;
  file?: string;
}

const textOf = async ({ text, file }: TextOptions): Promise<string | undefined> =>
  file === undefined ? text : decodeText(await fileSource(file).read(), file);

export async function list(slug: string, { json, ...query }: PageOptions): Promise<void> {
  const page = await dataOf(connect().GET(NEWS, { params: { path: { slug }, query } }));
  report({ json }, page, ({ news, total }) => {
    const rest =
      news.length < total ? [`${news.length} of ${total}. Use --offset for others.`] : [];
    return [...news.map(render), ...rest].join('\n\n') || 'There is no news yet.';
  });
}

export async function post(slug: string, options: TextOptions & { title: string }): Promise<void> {
  const text = await textOf(options);
  if (text === undefined) throw new CliError('usage', 'Give what it says, with --text or --file.');
  const request = { params: { path: { slug } }, body: { title: options.title, text } };
  const posted = await retrying(() => dataOf(connect().POST(NEWS, request)));
  report(options, posted, ({ id, recipients }) =>
    recipients === null
      ? `Posted as ${id}. This site sends no mail.`
      : `Posted as ${id}. It goes by mail to ${counted(recipients, 'participant')}.`,
  );
}

export async function edit(
  slug: string,
  id: string,
  options: TextOptions & { title?: string },
): Promise<void> {
  const body = { title: options.title, text: await textOf(options) };
  const call = connect().PATCH(`${NEWS}/{id}`, { params: { path: { slug, id } }, body });
  report(options, await dataOf(call), render);
}

export async function remove(slug: string, id: string, options: ReportOptions): Promise<void> {
  const call = connect().DELETE(`${NEWS}/{id}`, { params: { path: { slug, id } } });
  reportNotice(options, await dataOf(call));
}

function render({ id, type, at, editedAt, title, text }: Schemas['NewsItem']): string {
  const facts = [at, editedAt && `edited ${editedAt}`, type === 'announcement' && id];
  const body = printableLines(text).replace(/^(?=.)/gm, '  ');
  return [printable(title), facts.filter(Boolean).join(', '), body].join('\n');
}
