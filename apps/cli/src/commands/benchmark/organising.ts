import { dataOf, type Query } from '@holdout/client';
import { askingFirst } from '../../remote/ask-first.js';
import { connect } from '../../remote/connect.js';
import { untilFinal } from '../../remote/retry.js';
import { saveFile } from '../../remote/save-file.js';
import type { ConfirmOptions } from '../../terminal/confirm.js';
import { CliError, report, reportNotice, type ReportOptions } from '../../terminal/output.js';
import { renderProblems } from '../../terminal/problems.js';

const ONE = '/api/v1/benchmarks/{slug}';

export async function reveal(
  slug: string,
  { json, yes, ...query }: ConfirmOptions & Query<'reveal'>,
): Promise<void> {
  const done = await askingFirst({ json, yes }, async (api) => {
    const asked = await dataOf(api.POST(`${ONE}/reveals`, { params: { path: { slug }, query } }));
    const path = { slug, id: asked.id };
    return untilFinal(asked, (wait) =>
      dataOf(api.GET(`${ONE}/reveals/{id}`, { params: { path, query: wait } })),
    );
  });
  const verdict =
    done.status === 'revealed'
      ? `The phase ${done.phase} is revealed, for ${done.entries} entries.`
      : 'Nothing was revealed.';
  report({ json }, done, () => [...renderProblems(done), verdict].join('\n'));
  if (done.status !== 'revealed') process.exitCode = 1;
}

export async function exportRecords(
  slug: string,
  directory: string,
  options: ReportOptions,
): Promise<void> {
  const files: string[] = [];
  for (const name of ['results.csv', 'predictions.zip'] as const) {
    const call = connect().GET(`${ONE}/records/${name}`, {
      params: { path: { slug } },
      parseAs: 'stream',
    });
    files.push(await saveFile(call, directory, name));
  }
  report(options, { files }, () => files.join('\n'));
}

export async function purge(
  slug: string,
  { json, version, ...query }: ReportOptions & Query<'purgeVersion'> & { version?: number },
): Promise<void> {
  if (version === undefined && query.phase !== undefined) {
    throw new CliError(
      'version-required',
      'With --phase, name the --version. Without either, the whole benchmark goes.',
    );
  }
  const call =
    version === undefined
      ? connect().DELETE(ONE, { params: { path: { slug }, query } })
      : connect().DELETE(`${ONE}/versions/{version}`, {
          params: { path: { slug, version }, query },
        });
  reportNotice({ json }, await dataOf(call));
}
