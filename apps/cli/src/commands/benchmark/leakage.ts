import { dataOf, LEAKAGE, type Api, type AuditParams, type Schemas } from '@holdout/client';
import { counted, printable } from '@holdout/formats';
import { connect } from '../../remote/connect.js';
import { findAudit } from '../../remote/find-audit.js';
import { untilFinal } from '../../remote/retry.js';
import { report, type ReportOptions } from '../../terminal/output.js';
import { renderProblems } from '../../terminal/problems.js';
import { table } from '../../terminal/table.js';
import { parseReasons } from '../audit/flags.js';

type Leakage = Schemas['Leakage'];
type Cleaning = NonNullable<Leakage['clean']>;

interface Options extends ReportOptions {
  phase?: string;
  version?: number;
}

/** Reads the audit once its job has ended, or after `wait` seconds. */
const waitFor = (api: Api, params: AuditParams, wait: { wait: number }): Promise<Leakage> =>
  dataOf(api.GET(LEAKAGE, { params: { ...params, query: { ...params.query, ...wait } } }));

export async function show(
  slug: string,
  options: Options & { run?: boolean; publish?: boolean },
): Promise<void> {
  const api = connect();
  const params = await findAudit(api, slug, options);
  let leakage = await untilFinal(
    await dataOf(options.run ? api.POST(LEAKAGE, { params }) : api.GET(LEAKAGE, { params })),
    (wait) => waitFor(api, params, wait),
  );
  if (leakage.problems.length > 0) process.exitCode = 1;
  else if (options.publish !== undefined) {
    const body = { published: options.publish };
    leakage = await dataOf(api.PUT(`${LEAKAGE}/published`, { params, body }));
  }
  report(options, leakage, renderLeakage);
}

export async function clean(slug: string, options: Options & { reasons?: string }): Promise<void> {
  const body = { reasons: parseReasons(options.reasons) };
  const api = connect();
  const params = await findAudit(api, slug, options);
  const cleaningOf = (leakage: Leakage): Cleaning => leakage.clean as Cleaning;
  const cleaning = await untilFinal(
    cleaningOf(await dataOf(api.POST(`${LEAKAGE}/clean`, { params, body }))),
    (wait) => waitFor(api, params, wait).then(cleaningOf),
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

/** The counts of a site's audit. Its matches are on the organiser's pages. */
function renderLeakage(leakage: Leakage): string {
  const { phase, version, status, tasks, scans, flagged, published } = leakage;
  const rows = tasks.map(({ name, fields, counts }) => {
    const inTrain = [counts.duplicates, counts.exact].map((rows) =>
      counts.trainRows === null ? '-' : counted(rows),
    );
    const inValidation =
      counts.validationRows === null ? '-' : counted(counts.validationDuplicates);
    return [
      name,
      counted(counts.testRows),
      ...inTrain,
      inValidation,
      fields.length > 0 ? counted(counts.repeats) : '-',
    ];
  });
  const header = ['Task', 'Examples', 'In train', 'Exact', 'In validation', 'Repeats'];
  const notes = [
    ...tasks.flatMap(({ name, time, advice }) =>
      [
        ...(time?.later
          ? [`Training rows later than the earliest test row: ${counted(time.later)}.`]
          : []),
        ...advice.map(({ message }) => message),
      ].map((note) => `${name}: ${note}`),
    ),
    ...scans.map(({ corpus, canaryFound, tasks: scanned }) => {
      const likely = scanned.reduce((sum, { contaminated }) => sum + contaminated, 0);
      return `${corpus}: ${counted(likely, 'example')} likely contaminated, canary ${canaryFound ? 'found' : 'not found'}.`;
    }),
    `Flagged for the usual reasons: ${counted(flagged)}. The counts are ${published ? 'public' : 'not public'}.`,
  ];
  return [
    `Phase ${phase}, version ${version}: ${status === 'none' ? 'not audited. Add --run.' : `${status}.`}`,
    ...(rows.length > 0 ? [table([header, ...rows], (at) => at === 0)] : []),
    ...renderProblems(leakage),
    ...notes.map(printable),
  ].join('\n');
}
