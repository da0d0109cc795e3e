import type { Field } from '@holdout/rules';
import { stringify } from 'yaml';
import type { Column, ForeignPhase, ForeignTask, Platform } from './competition.js';
import type { TaskFiles } from './layout.js';

const PLATFORMS: Record<Platform, string> = {
  codabench: 'Codabench',
  codalab: 'CodaLab',
  evalai: 'EvalAI',
};

export type PlannedTask = ForeignTask & { files: TaskFiles };

export interface Plan {
  platform: Platform;
  slug: string;
  title: string;
  description: string;
  isDraft: boolean;
  downloads: string[];
  pages: { title?: string; file: string }[];
  fields: Field[];
  phases: (Omit<ForeignPhase, 'tasks'> & { tasks: PlannedTask[]; revealAt?: string })[];
}

/** A value on one line. What is not plainly a word is quoted, so no text can add a key. */
const scalar = (value: string | number): string =>
  typeof value === 'string' && !/^[a-z][\w./-]*( [\w./-]+)*$/i.test(value)
    ? JSON.stringify(value)
    : stringify(value, { lineWidth: 0 }).trimEnd();

const given = (map: object): [string, string | number][] =>
  (Object.entries(map) as [string, string | number | undefined][]).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, value]],
  );

const pairs = (map: object): string[] =>
  given(map).map(([key, value]) => `${key}: ${scalar(value)}`);
const inline = (map: object): string => `{ ${pairs(map).join(', ')} }`;
const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
const item = ([first, ...rest]: string[]): string[] => [`- ${first}`, ...indented(rest)];

const listed = (key: string, items: string[][]): string[] =>
  items.length === 0 ? [] : [`${key}:`, ...indented(items.flatMap(item))];

const columnLines = (key: string, columns: Column[]): string[] =>
  listed(
    key,
    columns.map((column) => [inline(column)]),
  );

/** A benchmark.yaml whose comments say what was decided. */
export function writeDefinition(plan: Plan): string {
  const { platform, slug, title, description, isDraft, downloads, phases } = plan;
  const blocks = [
    [`# Imported from a bundle for ${PLATFORMS[platform]}. Paths are relative to this file.`],
    ['# The name in URLs and commands.', ...pairs({ slug, title })],
    isDraft
      ? ['# Only organisers see a draft. Write `published` to open it.', 'status: draft']
      : [],
    downloads.length > 0
      ? [
          '# Anyone who sees the benchmark can fetch these, whichever phase is open.',
          ...listed(
            'downloads',
            downloads.map((path) => [path]),
          ),
        ]
      : [],
    [
      '# Quotas count for each team, and Z means UTC. Scores are shown as the program writes them.',
      '# `image` chooses an environment only where an admin has mapped it to one.',
      ...listed('phases', phases.map(phaseLines)),
    ],
    listed(
      'pages',
      plan.pages.map((page) => [inline(page)]),
    ),
    listed('fields', plan.fields.map(fieldLines)),
    description ? [stringify({ description }, { lineWidth: 0 }).trimEnd()] : [],
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');
}

function fieldLines({ name, title, type, choices, required, onBoard }: Field): string[] {
  return [
    ...pairs({ name, title, type }),
    ...(type === 'choice' ? [`choices: [${choices.map(scalar).join(', ')}]`] : []),
    `required: ${required}`,
    `onBoard: ${onBoard}`,
  ];
}

function phaseLines(phase: Plan['phases'][number]): string[] {
  const { name, hiddenBy, opens, closes, revealAt, quota, final, tasks } = phase;
  return [
    `name: ${scalar(name)}`,
    ...(hiddenBy
      ? ['# The bundle hides these results. Nothing is shown until a reveal.', 'feedback: blind']
      : ['feedback: full']),
    ...(opens ? [`opens: ${opens}`] : []),
    ...(closes ? [`closes: ${closes}`] : []),
    ...(revealAt
      ? ['# Phases with the same labels must be revealed together.', `reveal: { at: ${revealAt} }`]
      : []),
    `quota: ${given(quota).length > 0 ? inline(quota) : 'none'}`,
    ...pairs({ final }),
    ...listed('tasks', tasks.map(taskLines)),
  ];
}

function taskLines({ name, files, settings, metrics, report, isOnlyShown }: PlannedTask): string[] {
  const { gold, program, sample, rows } = files;
  const rowsLine = `rows: ${inline({ id: rows?.id })}`;
  return [
    ...pairs({ name, type: 'program', gold, weight: isOnlyShown ? 0 : undefined }),
    'program:',
    ...indented(pairs({ path: program, ...settings, sample })),
    ...(rows?.doubt ? ['# If predictions have these ids too, this gives intervals.'] : []),
    ...(rows ? [rows.doubt ? `# ${rowsLine}` : rowsLine] : []),
    ...columnLines('metrics', metrics),
    ...columnLines('report', report),
  ];
}
