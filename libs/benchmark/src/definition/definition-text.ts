import { randomUUID } from 'node:crypto';
import { stringify } from 'yaml';
import { canaryOf } from './canary.js';
import type { PresetTask } from './presets/preset.js';

export interface Draft {
  slug: string;
  title: string;
  seeds?: number;
  preset?: string;
  tasks: { name: string; gold: string; comment?: string }[];
}

const scalar = (text: string): string => stringify(text, { lineWidth: 0 }).trimEnd();

const OWN_TASK = `tasks:
  - name: sentiment
    # classification, multi-label, regression, multiple-choice, short-answer, extractive-qa,
    # sequence-labelling, dependency-parsing, generation, retrieval, language-modelling,
    # word-similarity or word-analogy
    type: classification
    # Public, and so not taken from the gold file.
    labels: [negative, positive]
    # Averaged into the task's score.
    metrics: [accuracy]
    # Shown, but not averaged.
    report: [macro-f1]
    # The hidden labels: a table with the columns index and label.
    gold: labels/sentiment.tsv
`;

/** A draft entry for a task whose gold file was not found, with a path for the organiser to replace. */
export function unlocatedTask({ name, goldNames = [] }: PresetTask): Draft['tasks'][number] {
  return { name, gold: `path/to/${goldNames[0] ?? name}`, comment: 'Fill this in.' };
}

/** A benchmark.yaml whose comments say what to change. */
export function definitionText({ slug, title, seeds, preset, tasks }: Draft): string {
  const head = `# The name in URLs and commands.
slug: ${scalar(slug)}
title: ${scalar(title)}

# Without this key, the first push publishes the benchmark. A later push applies the key only if
# its value here has changed, so it does not undo \`holdout benchmark rules --status\`.
# status: draft

# sealed: the live board shows 30% of the test set, and a reveal the rest.
# rounded: scores on the whole test set are shown at once, to 0.1, which only slows probing.
# full: every score is shown at once, which suits a dev set whose labels are public anyway.
# blind: nothing is shown until a reveal.
feedback: sealed

# Runs that an entry must bring. The board ranks their median.
seeds: ${seeds ?? (preset?.startsWith('glue') ? 5 : 1)}

# Scored submissions for each team: perDay, perMonth, total, or none. Each score tells a little
# about the labels, so keep this low. A push warns of none, unless the phase is for development.
quota: { perDay: 2 }

# Put this in the files that you hand out. \`holdout audit --corpus\` looks for it.
canary: ${canaryOf(randomUUID())}

`;
  if (preset === undefined) return head + OWN_TASK;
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
