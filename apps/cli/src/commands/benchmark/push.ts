import { dataOf, type Api, type Schemas } from '@holdout/client';
import { printable } from '@holdout/formats';
import { readLocalBenchmark } from '../../local/benchmark.js';
import { connect, siteUrl } from '../../remote/connect.js';
import { fetchFor } from '../../remote/proxy.js';
import { confirmPush, pushBenchmark } from '../../remote/push-benchmark.js';
import { confirm, mayAsk, type ConfirmOptions } from '../../terminal/confirm.js';
import { CliError, report, type ReportOptions } from '../../terminal/output.js';
import { renderProblems, without } from '../../terminal/problems.js';
import { renderProgramLog } from '../../terminal/program-log.js';
import { uploadProgress } from '../../terminal/progress-bar.js';

type Import = Schemas['Import'];

interface Options extends ConfirmOptions {
  dryRun?: boolean;
  basedOn?: number;
}

export async function run(directory: string, options: Options): Promise<void> {
  const { dryRun, basedOn } = options;
  const api = connect();
  const benchmark = await readLocalBenchmark(directory);
  await refuseOldServer();
  const looksFirst = !dryRun && mayAsk(options);
  const query = { dryRun: dryRun || looksFirst ? ('true' as const) : undefined, basedOn };
  let pushed = await pushBenchmark(api, benchmark, query, uploadProgress());
  if (looksFirst && pushed.status === 'valid') pushed = await goAhead(api, pushed);
  report(options, pushed, render);
  if (pushed.status !== 'imported' && pushed.status !== 'valid') process.exitCode = 1;
}

export async function log(id: string, options: ReportOptions): Promise<void> {
  const call = connect().GET('/api/v1/imports/{id}/program-log', { params: { path: { id } } });
  report(options, await dataOf(call), renderProgramLog);
}

/** A 0.1.0 server ignores `dryRun` and `basedOn`, so it would take a dry run for a real push. */
async function refuseOldServer(): Promise<void> {
  // If the server cannot be reached, the push itself says so.
  const paths = await fetchFor(siteUrl())(new Request(`${siteUrl()}/api/openapi.json`))
    .then(async (response) => ((await response.json()) as { paths?: object }).paths)
    .catch(() => undefined);
  if (!paths || '/api/v1/imports/{id}/confirmation' in paths) return;
  throw new CliError(
    'server-too-old',
    "The server is older than this command, and cannot check a push first. Upgrade it, or use its own release's command.",
  );
}

/** Pushes what a dry run checked. The reply has what the user has yet to read. */
async function goAhead(api: Api, checked: Import): Promise<Import> {
  const asks = checked.changes.some(({ severity }) => severity !== 'change');
  if (asks) await confirm(renderChanges(checked));
  const pushed = await confirmPush(api, checked);
  if (!asks) return pushed;
  const warnings = without(pushed.warnings, checked.warnings);
  return { ...pushed, warnings, changes: without(pushed.changes, checked.changes) };
}

function renderChanges({ changes, problems, warnings }: Import): string[] {
  const marked = warnings.map((warning) => {
    const change = changes.find(({ message }) => message === warning.message);
    if (change?.severity !== 'irreversible') return warning;
    return { ...warning, message: `${warning.message} This cannot be undone.` };
  });
  return [
    ...without(changes, warnings).map(({ message }) => `change: ${printable(message)}`),
    ...renderProblems({ problems, warnings: marked }),
  ];
}

function render(pushed: Import): string {
  const printed = pushed.hasProgramLog
    ? [`To read what the program printed, run: holdout benchmark push-log ${pushed.id}`]
    : [];
  return [...renderChanges(pushed), ...printed, ...verdict(pushed)].join('\n');
}

function verdict({ slug, status, revision, changes, versions }: Import): string[] {
  if (status === 'valid') {
    return [
      ...(changes.length === 0 ? ['No setting, label or download would change.'] : []),
      `This was a dry run, and changed nothing. To push it, run it again with --based-on ${revision} in place of --dry-run.`,
    ];
  }
  if (status !== 'imported') return ['Nothing was changed.'];
  const phases = versions.map(({ phase, version, isNew, isLive }) =>
    isLive
      ? `Phase ${phase} ${isNew ? 'has' : 'keeps'} version ${version} of its test set.`
      : `Phase ${phase}: this is version ${version}, which is not live. To make it live, run:\n` +
        ['preview', 'switch']
          .map((verb) => `  holdout benchmark ${verb} ${slug} ${version} --phase ${phase}`)
          .join('\n'),
  );
  return [...phases, `The definition is at revision ${revision}.`, `${slug} is pushed.`];
}
