import { createHash } from 'node:crypto';
import { DEFAULT_LIMITS, InputError, type Problem } from '@holdout/formats';
import {
  decodeTestSet,
  encodeTestSet,
  evaluateSubmission,
  importTestSet,
  parseDefinition,
  type TestSet,
} from '@holdout/benchmark';
import { TASK_TYPES } from '../src/task-types/registry.js';

export type Files = Record<string, string | Buffer>;

export const sourceOf = (name: string, content: string | Buffer) => ({
  name,
  read: () => Promise.resolve(Buffer.from(content)),
});

export const bundleOf = (files: Files) => ({
  name: 'upload',
  members: Object.entries(files).map(([name, content]) => sourceOf(name, content)),
});

/** A definition with these keys. JSON is YAML too. */
export const yamlOf = (keys: object) =>
  JSON.stringify({ slug: 'test', title: 'Test', feedback: 'full', ...keys });

export const tsv = (values: readonly unknown[], column = 'prediction', firstId = 0) =>
  `index\t${column}\n` + values.map((value, at) => `${at + firstId}\t${String(value)}\n`).join('');

export const cycle = <Value>(values: readonly Value[], length: number) =>
  Array.from({ length }, (_, at) => values[at % values.length]);

/** Imports a benchmark, and scores against what storage would give back. */
export async function benchmarkOf(keys: object, gold: Files, options = {}) {
  const { phases, tracks } = parseDefinition(yamlOf(keys));
  const open = (path: string) => sourceOf(path, gold[path]);
  const imported = await importTestSet(phases[0], open, DEFAULT_LIMITS, options);
  const bytes = encodeTestSet(imported.testSet);
  const testSet = decodeTestSet(bytes);
  const submit = (files: Files, track = tracks[0], scoring = {}) =>
    evaluateSubmission(testSet, track, [bundleOf(files)], DEFAULT_LIMITS, scoring);
  return { testSet, bytes, warnings: imported.warnings, track: tracks[0], submit };
}

export const NLI = ['entailment', 'neutral', 'contradiction'];
export const CLASSES = { type: 'classification', labels: NLI, metrics: ['accuracy'] };
export const NUMBERS = { type: 'regression', metrics: ['pearson'] };

/** A benchmark of one task, named T. */
export async function oneTask(task: object, gold: string | Buffer) {
  const tasks = [{ name: 'T', gold: 'gold.tsv', ...task }];
  const benchmark = await benchmarkOf({ tasks }, { 'gold.tsv': gold });
  return { ...benchmark, send: (file: string | Buffer) => benchmark.submit({ 'T.tsv': file }) };
}

/** A GLUE preset with one of its tasks alone, which reads `gold`. */
export async function presetTask(name: string, gold: string | Buffer, keys: object = {}) {
  const others = [
    'CoLA',
    'SST-2',
    'MRPC',
    'STS-B',
    'QQP',
    'MNLI-m',
    'MNLI-mm',
    'QNLI',
    'RTE',
    'WNLI',
    ...(name === 'AX' ? [name] : []),
  ];
  const tasks = others.map((one) => ({ name: one, gold: 'gold.tsv', ...(one === name && keys) }));
  const [phase] = parseDefinition(yamlOf({ preset: 'glue-official', tasks })).phases;
  const alone = { ...phase, tasks: phase.tasks.filter((task) => task.name === name) };
  const imported = await importTestSet(alone, (path) => sourceOf(path, gold), DEFAULT_LIMITS);
  const submit = (files: Files) =>
    evaluateSubmission(
      imported.testSet,
      { name: 'main', tasks: [name] },
      [bundleOf(files)],
      DEFAULT_LIMITS,
    );
  return { ...imported, submit };
}

export async function problemsOf(action: () => unknown): Promise<Problem[]> {
  try {
    await action();
  } catch (error) {
    if (error instanceof InputError) return error.problems;
    throw error;
  }
  throw new Error('The input was accepted.');
}

export const SPLIT_KEY = Buffer.from('a secret for tests');

/** Whether each row of a task is public, in the manifest's order. */
export const publicRows = (testSet: TestSet, task = 0) =>
  Array.from(testSet.units(testSet.manifest.tasks[task], 'public'), (unit) => unit >= 0);

/** Numbers from 0 to 1, the same for one seed. */
export function randomOf(seed: number | string, length: number) {
  const bytes = createHash('shake128', { outputLength: 2 * length })
    .update(String(seed))
    .digest();
  return Array.from({ length }, (_, at) => bytes.readUInt16BE(2 * at) / 2 ** 16);
}

export const codes = (problems: Problem[]) => problems.map(({ code }) => code);

/** The types that Holdout scores itself. Programs need a sandbox, and `program/` has the same checks for them. */
export const BUILT_IN_TYPES = [...TASK_TYPES]
  .filter(([, type]) => !type.measure)
  .map(([name]) => name);
