import {
  type Example,
  gunzipped,
  InputError,
  type Limits,
  type Problem,
  type Source,
  type Split,
  type TaskExamples,
} from '@holdout/formats';
import {
  idOf,
  type SplitReader,
  type TaskDefinition,
  type TaskText,
  type TextRow,
} from '../model/index.js';
import { otherGold } from '../readers/examples/join-rows.js';
import { typeOf } from '../task-types/registry.js';
import type { TestSet } from './test-set.js';

/**
 * Reads a task's examples for a leakage audit, from its gold files and those of `task.audit`. Train
 * and validation are read once here to collect the warnings, and again by each `forEach`.
 */
export async function readExamples(
  task: TaskDefinition,
  testSet: TestSet,
  open: (path: string) => Source,
  limits: Limits,
): Promise<TaskExamples & { warnings: Problem[] }> {
  const { audit, name } = task;
  const manifest = testSet.manifest.tasks.find((one) => one.name === name);
  if (!manifest) throw new Error(`The test set has no task "${name}".`);
  const hidden = testSet.hiddenRows(manifest);
  const sourceAt = (path: string): Source => gunzipped(open(path), limits);
  const warnings: Problem[] = [];
  const gold = task.gold.paths.map(sourceAt);
  const reader = typeOf(task).text;
  const text: TaskText = (await reader?.read({
    // Train files need not have the gold's slice columns where the gold has them.
    task: { ...task, gold: { ...task.gold, slices: undefined } },
    manifest,
    fileRows: hidden.fileRows,
    source: gold[0],
    sources: gold,
    inputs: audit.inputs === undefined ? undefined : sourceAt(audit.inputs),
    limits,
    warnings,
  })) ?? {
    fieldNames: [],
    labelKind: 'none',
    test: Array.from({ length: manifest.size }, () => ({ fields: [] })),
    readSplit: () => Promise.resolve(),
  };
  const { fieldNames, labelKind, textIsGold = false } = text;
  if (text.test.length !== manifest.size) throw otherGold(gold[0].name);

  const file = audit.inputs ?? gold[0].name;
  if (fieldNames.length === 0) {
    const advice = reader?.advice ?? 'This type of task has none.';
    if (audit.train.length + audit.validation.length > 0) {
      const message = `${name} has no text to compare with its other splits. ${advice}`;
      throw new InputError({ code: 'no-text', file, message });
    }
    const message = `No text was found for ${name}, so only its labels are audited. ${advice}`;
    warnings.push({ code: 'no-text', file, message });
  } else if (audit.symmetric && fieldNames.length !== 2) {
    const message = `\`symmetric\` has no effect, since ${name}'s text is not a pair. Name two columns in \`columns.text\`.`;
    warnings.push({ code: 'not-a-pair', file, message });
  }

  if (fieldNames.length > 0 && !text.test.some(hasText)) throw allBlank(file);

  const splits: Pick<TaskExamples, 'train' | 'validation'> = {};
  for (const key of ['train', 'validation'] as const) {
    if (audit[key].length === 0) continue;
    // A development phase may inherit its own gold as `validation`, and then every row would match.
    const own = audit[key].find((path) => task.gold.paths.includes(path) || path === audit.inputs);
    if (own !== undefined) {
      const message = `${name} is scored on this file, so it was not compared with \`${key}\`.`;
      warnings.push({ code: 'own-split', file: own, message });
      continue;
    }
    const sources = (): Source[] => audit[key].map(sourceAt);
    const split = splitOf(sources, text.readSplit);
    let withText = 0;
    await text.readSplit(sources(), (row) => (withText += Number(hasText(row))), warnings);
    if (withText === 0) throw allBlank(split.file);
    splits[key] = split;
  }

  const test: Example[] = [];
  text.test.forEach((example, row) => {
    if (!testSet.isLeftOut(manifest, row)) test.push(withId(example, idOf(manifest, row)));
  });
  return {
    name,
    fieldNames,
    symmetric: text.symmetric ?? (audit.symmetric && fieldNames.length === 2),
    textIsGold,
    labelKind,
    metrics: task.metrics.filter(({ averaged }) => averaged).map(({ id }) => id),
    ...(audit.dateOrder && { dateOrder: audit.dateOrder }),
    test,
    ...splits,
    warnings,
  };
}

/** Changes the row itself, since a copy of each would double the memory of a split. */
function withId(row: TextRow, id: string): Example {
  row.id = id;
  return row as Example;
}

const hasText = (row: TextRow | null): boolean => !!row?.fields.some((field) => field.trim());

function allBlank(file: string): InputError {
  const message =
    'No row has any text, so nothing could be compared. Check the file, and which column is read.';
  return new InputError({ code: 'blank-text', file, message });
}

/** A row without an id gets its position, which runs on across files and counts skipped rows. */
function splitOf(sources: () => Source[], read: SplitReader): Split {
  return {
    file: sources()
      .map(({ name }) => name)
      .join(', '),
    forEach(visit) {
      let position = 0;
      return read(
        sources(),
        (row) => {
          if (row) visit(withId(row, row.id || String(position)));
          position++;
        },
        [],
      );
    },
  };
}
