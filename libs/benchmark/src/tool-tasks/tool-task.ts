import { InputError, type Limits, packTree, printable, quote } from '@holdout/formats';
import { wordsOf } from '../readers/file-names.js';
import { typeOf } from '../task-types/registry.js';
import { findInputs, type PublicPhase } from './find-inputs.js';
import { TOOLS } from './tools.js';

export type { PublicPhase };
export type ToolName = keyof typeof TOOLS;
export const TOOL_NAMES = Object.keys(TOOLS) as ToolName[];

/** A zip with which an evaluation tool runs a phase's public questions, and writes a log that can be submitted. */
export async function toolTask(tool: ToolName, open: PublicPhase, limits: Limits): Promise<Buffer> {
  const { title, files, command } = TOOLS[tool];
  const tasks = open.manifest.tasks.filter((task) => typeOf(task).fromLog !== undefined);
  if (tasks.length === 0) {
    const message = `No task of this phase reads the logs of ${title}. Send predictions laid out as in the sample submission.`;
    throw new InputError({ code: 'no-log-tasks', message });
  }
  const inputs = await findInputs(open, tasks, limits);
  const written = tasks.map((task, at) => ({
    // The prefix keeps it apart from the tool's own task of that name.
    name: ['holdout', ...wordsOf(task.name.toLowerCase())].join('_'),
    task,
    questions: inputs[at].questions,
  }));
  const others = open.manifest.tasks.filter((task) => !tasks.includes(task));
  const { seeds } = open.manifest;
  const readme = [
    'In this folder, run:',
    '',
    `  ${command}`,
    `  holdout submit ${open.slug} logs --phase ${open.phase} --name NAME`,
    '',
    ...(seeds > 1
      ? [`This phase takes ${seeds} runs. Write them to logs/seed-1, logs/seed-2 and so on.`]
      : []),
    ...written.map(
      ({ name, task }, at) =>
        `${name} is ${quote(task.name)}, with the questions of ${quote(inputs[at].file)}.`,
    ),
    ...others.map(({ name }) => `${quote(name)} takes no log, and needs a file of predictions.`),
    `The answers are hidden, so ${title} reports no score. You may change the prompts, but keep the ids and the order of the choices.`,
    `Keep these files out of training corpora. Their canary is ${printable(open.canary)}`,
    '',
  ];
  const all = [['README.txt', readme.join('\n')], ...files(written)];
  return packTree(all.map(([path, text]) => ({ path, bytes: Buffer.from(text) })));
}
