import { dataOf, type Schemas } from '@holdout/client';
import { counted } from '@holdout/formats';
import { parseReasons } from '../audit/flags.js';
import { report, type ReportOptions } from '../output.js';
import { connect } from '../remote/connect.js';
import { findAudit, LEAKAGE } from '../remote/find-audit.js';
import { untilFinal } from '../remote/retry.js';
import { renderLeakage } from '../render/leakage.js';
import { renderProblems } from '../render/problems.js';

interface Options extends ReportOptions {
  phase?: string;
  version?: number;
}

export async function show(
  slug: string,
  options: Options & { run?: boolean; publish?: boolean },
): Promise<void> {
  const api = connect();
  const params = await findAudit(api, slug, options);
  let leakage = await untilFinal(
    await dataOf(options.run ? api.POST(LEAKAGE, { params }) : api.GET(LEAKAGE, { params })),
    (wait) =>
      dataOf(api.GET(LEAKAGE, { params: { ...params, query: { ...params.query, ...wait } } })),
  );
  if (leakage.problems.length > 0) process.exitCode = 1;
  else if (options.publish !== undefined) {
    const body = { published: options.publish };
    leakage = await dataOf(api.PUT(`${LEAKAGE}/published`, { params, body }));
  }
  report(options, leakage, renderLeakage);
}

type Cleaning = NonNullable<Schemas['Leakage']['clean']>;

export async function clean(slug: string, options: Options & { reasons?: string }): Promise<void> {
  const body = { reasons: parseReasons(options.reasons) };
  const api = connect();
  const params = await findAudit(api, slug, options);
  const cleaningOf = (leakage: Schemas['Leakage']): Cleaning => leakage.clean as Cleaning;
  const cleaning = await untilFinal(
    cleaningOf(await dataOf(api.POST(`${LEAKAGE}/clean`, { params, body }))),
    (wait) =>
      dataOf(api.GET(LEAKAGE, { params: { ...params, query: { ...params.query, ...wait } } })).then(
        cleaningOf,
      ),
  );
  if (cleaning.version === null) process.exitCode = 1;
  report(options, cleaning, ({ version, examples }) =>
    [
      ...renderProblems(cleaning),
      version === null
        ? 'No version was made.'
        : `Version ${version} leaves out ${counted(examples, 'example')}. See each entry's score on it ` +
          `with \`holdout benchmark preview ${slug} ${version}\`. Only \`switch\` makes it live.`,
    ].join('\n'),
  );
}
