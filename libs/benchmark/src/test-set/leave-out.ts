import {
  findColumns,
  InputError,
  type Limits,
  type Problem,
  ProblemList,
  quote,
  quoteSome,
  readTable,
  type Source,
} from '@holdout/formats';
import { groupBy } from '../group-by.js';
import { idOf, type TaskManifest } from './manifest.js';
import type { TestSet } from './test-set.js';

export interface ExampleName {
  task: string;
  id: string;
}

/**
 * The test set with these examples not scored, beside those that it leaves out already. Its manifest
 * stays the same, and so what was a valid submission still is.
 */
export function leaveOut(testSet: TestSet, examples: ExampleName[], file?: string): TestSet {
  const { tasks } = testSet.manifest;
  const problems: Problem[] = [];
  const refuse = (code: string, message: string): void =>
    void problems.push({ code, ...(file && { file }), message });

  const rows = new Map<TaskManifest, number[]>();
  for (const own of groupBy(examples, ({ task }) => task)) {
    const task = tasks.find(({ name }) => name === own[0].task);
    if (!task) {
      const known = quoteSome(
        tasks.map(({ name }) => name),
        20,
      );
      refuse(
        'unknown-task',
        `There is no task ${quote(own[0].task)} to leave examples out of. The tasks are ${known}.`,
      );
      continue;
    }
    const names = Array.from({ length: task.size }, (_, row) => idOf(task, row));
    const known = new Set(names);
    // A table for spreadsheets has an apostrophe before what they would take for a formula.
    const ids = new Set(own.map(({ id }) => (known.has(id) ? id : id.replace(/^'/, ''))));
    const unknown = [...ids].filter((id) => !known.has(id));
    if (unknown.length > 0) {
      refuse(
        'unknown-ids',
        `${task.name} has no example ${quoteSome(unknown)} to leave out. Give its id, or its position from 0 if it has none.`,
      );
    }
    rows.set(
      task,
      [...names.keys()].filter((row) => ids.has(names[row])),
    );
  }
  if (problems.length > 0) throw new InputError(problems);

  const rest = testSet.without(rows);
  for (const task of rows.keys()) {
    const bases = rest.hasBasis(task, 'public')
      ? (['public', 'private'] as const)
      : (['all'] as const);
    const empty = bases.find((basis) => rest.units(task, basis).every((unit) => unit < 0));
    if (!empty) continue;
    const where = empty === 'all' ? task.name : `the ${empty} part of ${task.name}`;
    refuse(
      'nothing-left',
      `No example of ${where} would be left to score. Leave fewer out, or remove the task.`,
    );
  }
  if (problems.length > 0) throw new InputError(problems);
  return rest;
}

/** The rows of a definition's `leaveOut` file. Columns other than `task` and `id` are ignored. */
export async function readLeaveOut(source: Source, limits: Limits): Promise<ExampleName[]> {
  const table = await readTable(source, {
    limits,
    headerNames: ['task', 'id'],
    mayHaveNoRows: true,
  });
  const [tasks, ids] = ['task', 'id'].map((name) => findColumns(table, [name]));
  if (tasks.length !== 1 || ids.length !== 1) {
    const message =
      'The `leaveOut` file needs a header with one column `task` and one column `id`, as ' +
      '`holdout audit --flags` writes it.';
    throw new InputError({ code: 'missing-column', file: source.name, message });
  }
  const problems = new ProblemList(source.name, limits);
  const examples: ExampleName[] = [];
  table.forEachRow((cells) => {
    examples.push({ task: cells[tasks[0]].trim(), id: cells[ids[0]].trim() });
  }, problems);
  if (!problems.isEmpty) throw new InputError(problems.toArray());
  return examples;
}
