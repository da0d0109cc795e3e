import { DEFAULT_LIMITS, type Example, type Split } from '@holdout/formats';
import { importTestSet, parseDefinition, readExamples } from '@holdout/benchmark';
import { type Files, sourceOf, yamlOf } from './harness.js';

async function rowsOf(split?: Split) {
  const rows: Example[] = [];
  await split?.forEach((row) => rows.push(row));
  return rows;
}

/** The examples of the task with this name, with its splits read into lists. */
export async function examplesIn(keys: object, files: Files, name = 'T') {
  const [phase] = parseDefinition(yamlOf(keys)).phases;
  const task = phase.tasks.find((one) => one.name === name)!;
  const open = (path: string) => sourceOf(path, files[path]);
  const { testSet } = await importTestSet({ ...phase, tasks: [task] }, open, DEFAULT_LIMITS);
  const read = await readExamples(task, testSet, open, DEFAULT_LIMITS);
  return { ...read, train: await rowsOf(read.train), validation: await rowsOf(read.validation) };
}

export const examplesOf = (task: object, files: Files) =>
  examplesIn({ tasks: [{ name: 'T', ...task }] }, files);

export const row = (id: string | number, fields: string | string[], label?: string) => ({
  id: String(id),
  fields: [fields].flat(),
  label,
});

export const jsonLines = (...rows: object[]) => rows.map((one) => JSON.stringify(one)).join('\n');
