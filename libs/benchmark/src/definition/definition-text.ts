import { randomUUID } from 'node:crypto';
import { Document, stringify } from 'yaml';
import { canaryOf } from './canary.js';
import type { LocatedTask } from './presets/locate-gold.js';

export interface Draft {
  slug: string;
  title: string;
  description?: string;
  status?: string;
  feedback?: string;
  opens?: string;
  closes?: string;
  seeds?: number;
  quota?: Record<string, number>;
  downloads?: string[];
  preset?: string;
  /** The preset's tasks. */
  tasks: LocatedTask[];
  /** The keys of the one task, where there is no preset. By default, an example. */
  ownTask?: Record<string, unknown>;
}

const scalar = (text: string): string => stringify(text, { lineWidth: 0 }).trimEnd();

/** A value on one line, whatever it holds. */
function inline(value: unknown): string {
  const options = { collectionStyle: 'flow', lineWidth: 0, blockQuote: false } as const;
  const text = new Document(value).toString(options).trimEnd();
  if (text.includes('\n')) return JSON.stringify(value);
  return Array.isArray(value) ? `[${text.slice(1, -1).trim()}]` : text;
}

const EXAMPLE_TASK = {
  name: 'sentiment',
  type: 'classification',
  labels: ['negative', 'positive'],
  metrics: ['accuracy'],
  report: ['macro-f1'],
  gold: 'labels/sentiment.tsv',
};

const TASK_COMMENTS: Record<string, string[] | undefined> = {
  type: [
    'classification, multi-label, regression, multiple-choice, short-answer, extractive-qa,',
    'sequence-labelling, dependency-parsing, generation, retrieval, language-modelling,',
    'word-similarity or word-analogy',
  ],
  labels: ['Public, and so not taken from the gold file.'],
  ignoreLabels: ['Rows with these need a prediction, but are not scored.'],
  metrics: ["Averaged into the task's score."],
  report: ['Shown, but not averaged.'],
  gold: ['The hidden labels. A table of them has the columns id and label.'],
};

function taskText(task: Record<string, unknown>): string {
  const lines = Object.entries(task).flatMap(([key, value]) =>
    value === undefined
      ? []
      : [...(TASK_COMMENTS[key] ?? []).map((line) => `# ${line}`), `${key}: ${inline(value)}`],
  );
  return `tasks:\n  - ${lines.join('\n    ')}\n`;
}

/** The keys that have a value, below their comment. Nothing if none has. */
function block(comment: string, keys: Record<string, unknown>): string {
  const given = Object.entries(keys).filter(([, value]) => value);
  const lines = given.map(([key, value]) => `${key}: ${inline(value)}\n`);
  return given.length > 0 ? `# ${comment}\n${lines.join('')}\n` : '';
}

/** A benchmark.yaml whose comments say what to change. */
export function definitionText(draft: Draft): string {
  const { slug, title, description, status, opens, closes, downloads, seeds, preset, tasks } =
    draft;
  const { feedback = 'sealed', quota = { perDay: 2 }, ownTask = EXAMPLE_TASK } = draft;
  const head = `# The name in URLs and commands.
slug: ${inline(slug)}
title: ${inline(title)}
${description ? stringify({ description }, { lineWidth: 0 }) : ''}
# Without this key, the first push publishes the benchmark. A later push applies the key only if
# its value here has changed, so it does not undo \`holdout benchmark rules --status\`.
${status ? `status: ${status}` : '# status: draft'}

# sealed: the live board shows 30% of the test set, and a reveal the rest.
# rounded: scores on the whole test set are shown at once, to 0.1, which only slows probing.
# full: every score is shown at once, which suits a dev set whose labels are public anyway.
# blind: nothing is shown until a reveal.
feedback: ${feedback}

${block('When submissions are taken. Z means UTC.', { opens, closes })}# Runs that an entry must bring. The board ranks their median.
seeds: ${seeds ?? (preset?.startsWith('glue') ? 5 : 1)}

# Scored submissions for each team: perDay, perMonth, total, or none. Each score tells a little
# about the labels, so keep this low. A push warns of none, unless the phase is for development.
quota: ${Object.keys(quota).length > 0 ? inline(quota) : 'none'}

# Put this in the files that you hand out. \`holdout audit --corpus\` looks for it.
canary: ${canaryOf(randomUUID())}

${block('Anyone who sees the benchmark can fetch these.', { downloads })}`;
  if (preset === undefined) return head + taskText(ownTask);
  const entries = tasks.map(
    ({ name, gold, comment }) =>
      `  - name: ${scalar(name)}\n${comment ? `    # ${comment}\n` : ''}    gold: ${scalar(gold)}\n`,
  );
  return `${head}# The preset supplies each task's type, labels and metrics. A key below overrides its own.
preset: ${preset}

# The hidden labels, relative to this file.
tasks:
${entries.join('')}`;
}
