import { basename, join } from 'node:path';
import {
  propose,
  proposalChoicesSchema,
  type Proposal,
  type ProposalChoices,
} from '@holdout/benchmark';
import {
  counted,
  DEFAULT_LIMITS,
  fileSource,
  printable,
  quoteSome,
  type Problem,
} from '@holdout/formats';
import { isFile } from '../../local/is-file.js';
import { CliError, report, type ReportOptions } from '../../terminal/output.js';
import { renderProblems } from '../../terminal/problems.js';
import { table } from '../../terminal/table.js';
import { DEFINITION, shellWord, writeNew } from './write-new.js';

export interface InitOptions extends ReportOptions, Omit<ProposalChoices, 'id'> {
  from?: string;
  id?: string | false;
  class?: string[];
  perDay?: number;
  dryRun?: boolean;
}

interface Outcome extends Pick<Proposal, 'report' | 'problems' | 'warnings'> {
  /** The definition's path, or null if nothing was written. */
  file: string | null;
}

/** The flags that correct what is proposed from a file. */
const FILE_FLAGS = 'label text id header type class positive metric shuffle baseline dryRun';

const FLAGS: Record<string, string | undefined> = {
  classes: '--class',
  header: '--header or --no-header',
  id: '--id or --no-id',
  quota: '--per-day',
};

const ROLES = { id: 'id', text: 'input', label: 'label', hidden: 'kept back' };

export function refuseFileFlags(options: InitOptions): void {
  const given = FILE_FLAGS.split(' ').find((flag) => flag in options);
  if (given === undefined) return;
  const flag = given === 'dryRun' ? 'dry-run' : given;
  throw new CliError('usage', `--${flag} needs --from with a labelled file.`);
}

export function choicesIn({
  id,
  class: classes,
  perDay,
  ...options
}: InitOptions): ProposalChoices {
  const quota = perDay === undefined ? undefined : { perDay };
  const all = { ...options, id: id === false ? null : id, classes, quota };
  const known = Object.entries<unknown>(all).filter(
    ([key, value]) => value !== undefined && key in proposalChoicesSchema.shape,
  );
  const { data, error } = proposalChoicesSchema.safeParse(Object.fromEntries(known));
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new CliError('usage', `${flagOf(String(path[0]))}: ${message}`);
}

const flagOf = (choice: string): string => FLAGS[choice] ?? `--${choice}`;

export async function initFromFile(
  directory: string,
  from: string,
  options: InitOptions,
): Promise<void> {
  if (!isFile(from)) {
    const message = `${from} is no file. Give --from a labelled file, or a data set's folder with its --preset.`;
    throw new CliError('preset-required', message);
  }
  const proposal = await propose(
    [fileSource(from, basename(from))],
    choicesIn(options),
    DEFAULT_LIMITS,
  );
  const { definition, files, warnings } = proposal;
  const writes = definition !== null && !options.dryRun;
  if (writes)
    await writeNew(directory, [...files, { path: DEFINITION, bytes: Buffer.from(definition) }]);
  const file = writes ? join(directory, DEFINITION) : null;
  const problems = proposal.problems.map(withFlag);
  const outcome: Outcome = { file, report: proposal.report, problems, warnings };
  report(options, outcome, (value) => render(value, directory));
  if (problems.length > 0) process.exitCode = 1;
}

function withFlag(problem: Problem): Problem {
  const choice = /^choose-(.+)/.exec(problem.code)?.[1];
  return choice ? { ...problem, message: `${problem.message} (${flagOf(choice)})` } : problem;
}

function render(outcome: Outcome, directory: string): string {
  const { choices, columns, classes, rows, files, baselineName } = outcome.report;
  const { slug = '', type, preset, metric, feedback } = choices;
  const uses = columns.map(({ name, role, distinct, note }) => [
    printable(name),
    outcome.problems.length > 0 && role === 'hidden' ? '' : ROLES[role],
    counted(distinct),
    note ?? '',
  ]);
  const facts = Object.entries({
    Examples: rows > 0 && counted(rows),
    Preset: preset,
    Type: type,
    Classes: classes.length > 0 && `${quoteSome(choices.classes ?? [], 20)} (public, once pushed)`,
    Metric: metric,
    Feedback: feedback,
  }).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  const inFolder = (path: string): string => shellWord(join(directory, path));
  const baseline = files.find(({ role }) => role === 'baseline');
  const next = [
    `Wrote ${outcome.file}, ${files.map(({ path }) => path).join(', ')}. Read them, then run:`,
    `  holdout benchmark push ${shellWord(directory)}`,
    ...(baseline
      ? [
          `  holdout submit ${shellWord(slug)} ${inFolder(baseline.path)} --baseline --name ${shellWord(baselineName ?? '')}`,
        ]
      : []),
  ];
  return [
    ...(uses.length > 0
      ? [table([['Column', 'Use', 'Values', ''], ...uses], (at) => at !== 2), '']
      : []),
    ...facts,
    ...renderProblems(outcome),
    ...(outcome.file === null ? ['Nothing was written.'] : next),
  ].join('\n');
}
