/** From a labelled file to a whole benchmark. `holdout benchmark init` and the web site both come here. */
import { posix } from 'node:path';
import {
  InputError,
  type Limits,
  openUploads,
  packTree,
  type Problem,
  type Source,
  withoutArchiveExtension,
} from '@holdout/formats';
import { seals } from '@holdout/rules';
import { definitionText } from '../definition/definition-text.js';
import { parseDefinition } from '../definition/parse-definition.js';
import { PRESETS } from '../definition/presets/registry.js';
import { type Definition, slugOf } from '../model/index.js';
import { load, loaded, plainLines } from '../readers/files.js';
import { importTestSet } from '../scoring/import-test-set.js';
import { finderInDownload } from '../test-set/download-labels.js';
import { sampleSubmission } from '../test-set/sample-submission.js';
import { ask } from './choose-columns.js';
import { readLabelledTable } from './labelled-file.js';
import { fittingPresets, planPreset } from './plan-preset.js';
import { planTable } from './plan-table.js';
import { planTreebank } from './plan-treebank.js';
import type { Findings, Plan, ProposedFile } from './plan.js';
import { proposalChoicesSchema, type ProposalChoices, type ProposalReport } from './schemas.js';
import { isTagged, isTreebank, readTagged } from './token-files.js';

export type { ProposedFile };

export interface Proposal extends Findings {
  /** The text of benchmark.yaml, unless there are problems. */
  definition: string | null;
  files: ProposedFile[];
  /** The code `choose-label` asks for the choice `label`, and so on. */
  problems: Problem[];
}

/** With fewer examples, the public part of a sealed test set is too small to rank by. */
const FEWEST_TO_SEAL = 1000;
const PREVIEW_LINES = 5;
const PREVIEW_WIDTH = 400;
const SAMPLE = 'sample-submission.zip';

/** Throws an `InputError` only if the upload cannot be read at all. */
export async function propose(
  upload: Source[],
  given: ProposalChoices,
  limits: Limits,
): Promise<Proposal> {
  const sources = await filesIn(upload, limits);
  const stem = posix.basename(sources.at(0)?.name ?? '').replace(/(\.\w+)?(\.gz)?$/i, '');
  const title = given.title ?? PRESETS.get(given.preset ?? '')?.title ?? (stem || 'My benchmark');
  const slug = given.slug ?? slugOf(given.title ?? given.preset ?? stem, 'my-benchmark');
  const report: ProposalReport = {
    choices: { quota: { perDay: 2 }, baseline: false, ...given, slug, title },
    rows: 0,
    columns: [],
    classes: [],
    types: [],
    metrics: [],
    presets: sources.length > 1 ? fittingPresets(sources) : [],
    files: [],
    baselineName: null,
  };
  const findings: Findings = { report, warnings: [] };
  const makePlan = await planner(sources, given, findings, limits);

  let plan: Plan | undefined;
  const located = (problems: Problem[]): Problem[] =>
    problems.map((problem) => plan?.locate?.(problem) ?? problem);
  try {
    plan = await makePlan(slugOf(slug, 'task'));
    const made = await complete(plan, findings, limits);
    return { ...made, report, warnings: located(findings.warnings), problems: [] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...findings, definition: null, files: [], problems: located(error.problems) };
  }
}

/** An archive's files are named below its own name, as a folder's are. */
async function filesIn(upload: Source[], limits: Limits): Promise<Source[]> {
  return (await openUploads(upload, limits)).flatMap(({ name, members }) =>
    members.map((member) =>
      member.name === name
        ? member
        : { ...member, name: `${withoutArchiveExtension(name)}/${member.name}` },
    ),
  );
}

async function planner(
  sources: Source[],
  given: ProposalChoices,
  findings: Findings,
  limits: Limits,
): Promise<(task: string) => Plan | Promise<Plan>> {
  const { preset, header } = given;
  if (preset !== undefined) return () => planPreset(preset, sources);
  if (sources.length !== 1) {
    const { presets } = findings.report;
    const fix =
      presets.length > 0 ? `Choose its preset, such as ${presets.join(' or ')}, or give` : 'Give';
    return () =>
      ask('preset', `This has ${sources.length} files. ${fix} the one labelled file alone.`);
  }
  const file = await load(sources[0]);
  const lines = plainLines(file, limits) ?? [];
  if (isTreebank(lines)) return (task) => planTreebank(file, lines, task, given, findings, limits);
  const names = [given.id ?? [], given.label ?? [], given.text ?? []].flat();
  const table = isTagged(lines)
    ? readTagged(file.name, lines, limits)
    : await readLabelledTable(file, { header, names }, limits);
  return (task) => planTable(table, task, given, findings);
}

/** Writes the definition, and puts it and its files through what a push would. */
async function complete(
  plan: Plan,
  { report, warnings }: Findings,
  limits: Limits,
): Promise<Pick<Proposal, 'definition' | 'files'>> {
  const { choices } = report;
  const { slug = '', title = '', preset } = choices;
  choices.feedback ??= preset !== undefined || report.rows >= FEWEST_TO_SEAL ? 'sealed' : 'rounded';
  const definition = definitionText({ ...choices, slug, title, ...plan.draft });
  const [phase] = parseChoices(definition).phases;
  choices.seeds = phase.seeds;
  if (phase.seeds > limits.seeds) ask('seeds', `An entry can bring ${limits.seeds} runs at most.`);

  const sources = new Map(plan.files.map(({ path, bytes }) => [path, loaded(path, bytes)]));
  const open = (path: string): Source => sources.get(path) as Source;
  const { testSet, warnings: ofGold } = await importTestSet(phase, open, limits);
  warnings.push(...ofGold);
  report.rows = testSet.manifest.tasks.reduce((sum, { size }) => sum + size, 0);
  const hasSuspect = report.columns.some(({ role, note }) => role === 'text' && note);
  for (const path of plan.draft.downloads ?? []) {
    const match = (await (await finderInDownload(open(path), limits))(testSet)).at(0);
    if (!match) continue;
    const message =
      'The labels can be read off the inputs: a column, or a word at one place in the text, is a copy of them. Keep that back.';
    // A push refuses this where labels are sealed, and warns of it elsewhere.
    if (hasSuspect || seals(phase)) ask('text', message);
    warnings.push({ code: 'column-tells-label', message });
  }

  const sample = await sampleSubmission(testSet.manifest);
  const files: ProposedFile[] = [...plan.files, { path: SAMPLE, role: 'sample', bytes: sample }];
  if (choices.baseline) {
    files.push(await baselineFile(plan, phase.seeds, sample));
    report.baselineName = plan.baseline?.name ?? 'Sample submission';
  }
  report.files = files.map(({ path, role, bytes }) => {
    const preview = role === 'gold' || path.endsWith('.zip') ? null : firstLines(bytes);
    return { path, role, bytes: bytes.length, preview };
  });
  return { definition, files };
}

/** Nobody has seen this text yet, so a problem of one of its keys asks for that choice. */
function parseChoices(text: string): Definition {
  try {
    return parseDefinition(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const lines = text.split('\n');
    const asked = error.problems.map(({ code, line = 0, message }) => {
      const key = /^\s*(\w+):/.exec(lines[line - 1] ?? '')?.[1] ?? '';
      const choice = { labels: 'classes', metrics: 'metric' }[key] ?? key;
      const isChoice = Object.hasOwn(proposalChoicesSchema.shape, choice);
      if (!isChoice) return { code, message };
      return { code: `choose-${choice}`, message: message.replace(/^[\w.[\]]+: /, '') };
    });
    throw new InputError(asked);
  }
}

async function baselineFile(
  { baseline }: Plan,
  seeds: number,
  sample: Buffer,
): Promise<ProposedFile> {
  const zip = { path: 'baseline/baseline.zip', role: 'baseline' } as const;
  if (!baseline) return { ...zip, bytes: sample };
  const bytes = baseline.bytes();
  if (seeds === 1) return { ...zip, path: `baseline/${baseline.file}`, bytes };
  const runs = [...Array(seeds).keys()].map((at) => ({
    path: `seed-${at + 1}/${baseline.file}`,
    bytes,
  }));
  return { ...zip, bytes: await packTree(runs) };
}

function firstLines(bytes: Buffer): string {
  const lines: string[] = [];
  for (let start = 0; start < bytes.length && lines.length < PREVIEW_LINES;) {
    const end = bytes.indexOf('\n', start);
    const line = bytes.toString('utf8', start, end);
    lines.push(line.length > PREVIEW_WIDTH ? `${line.slice(0, PREVIEW_WIDTH)}…` : line);
    start = end + 1;
  }
  return lines.join('\n');
}
