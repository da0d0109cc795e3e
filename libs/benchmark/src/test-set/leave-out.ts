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
import { type Basis, groupBy, idOf, type TaskManifest } from '../model/index.js';
import { throwProblems } from '../readers/refuse.js';
import type { TestSet } from './test-set.js';

export interface ExampleName {
  task: string;
  id: string;
}

/**
 * Returns a test set that also leaves these examples out of scoring. Its manifest stays the same, so
 * valid submissions stay valid.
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
      const names = tasks.map(({ name }) => name);
      const message = `There is no task ${quote(own[0].task)} to leave examples out of. The tasks are ${quoteSome(names, 20)}.`;
      refuse('unknown-task', message);
      continue;
    }
    const names = Array.from({ length: task.size }, (_, row) => idOf(task, row));
    const known = new Set(names);
    // Exports for spreadsheets put an apostrophe before an id that looks like a formula.
    const ids = new Set(own.map(({ id }) => (known.has(id) ? id : id.replace(/^'/, ''))));
    const unknown = [...ids].filter((id) => !known.has(id));
    if (unknown.length > 0) {
      const message = `${task.name} has no example ${quoteSome(unknown)} to leave out. Give its id, or its position from 0 if it has none.`;
      refuse('unknown-ids', message);
    }
    const matching = [...names.keys()].filter((row) => ids.has(names[row]));
    rows.set(task, matching);
  }
  if (problems.length > 0) throw new InputError(problems);

  const rest = testSet.without(rows);
  for (const task of rows.keys()) {
    const bases: Basis[] = rest.hasBasis(task, 'public') ? ['public', 'private'] : ['all'];
    const empty = bases.find((basis) => rest.units(task, basis).every((unit) => unit < 0));
    if (!empty) continue;
    const where = empty === 'all' ? task.name : `the ${empty} part of ${task.name}`;
    const message = `No example of ${where} would be left to score. Leave fewer out, or remove the task.`;
    refuse('nothing-left', message);
  }
  if (problems.length > 0) throw new InputError(problems);
  return rest;
}

/** The rows of a definition's `leaveOut` file. Columns other than `task` and `id` are ignored. */
export async function readLeaveOut(source: Source, limits: Limits): Promise<ExampleName[]> {
  const headerNames = ['task', 'id'];
  const table = await readTable(source, { limits, headerNames, mayHaveNoRows: true });
  const [tasks, ids] = headerNames.map((name) => findColumns(table, [name]));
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
  throwProblems(problems);
  return examples;
}
