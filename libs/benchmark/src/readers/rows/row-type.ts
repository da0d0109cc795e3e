import { isTypedArray } from 'node:util/types';
import type { DataKind } from '@holdout/metrics';
import {
  constantPredictions,
  firstFindings,
  type TaskManifest,
  type TaskType,
} from '../../model/index.js';
import { chanceFindings } from '../chance.js';
import { fingerprintOf } from '../fingerprint.js';
import { namedRows, sampleRows } from '../sample-file.js';
import { openGold } from '../tables/gold-columns.js';
import { withGroups } from '../tables/gold-groups.js';
import { aligned, type Joined } from '../tables/join.js';
import { readRowGold, type RowGold } from '../tables/read-gold.js';
import { type PredictionFormat, readPredictionRows } from '../tables/read-predictions.js';
import { type GoldCells, rowText } from './row-text.js';

export type RowTaskType<Label, Value> = TaskType<RowGold<Label>, Joined<ArrayLike<Value>>>;

/** What a type with one value a row must supply. Any other member of `TaskType` replaces a default. */
export interface RowType<Label, Value>
  extends GoldCells<Label>, Partial<RowTaskType<Label, Value>> {
  takes: DataKind;
  /** How to find and read the column of predictions in one file. A type with its own `readPredictions` needs none. */
  predictionFormat?(task: TaskManifest): PredictionFormat<Value, ArrayLike<Value>>;
  /** A valid prediction, for the sample submission. */
  placeholder(task: TaskManifest, row: number): unknown;
}

/**
 * A task type whose gold and predictions are tables of one value a row. By default its metrics get
 * an array of the labels and an array of the predictions.
 */
export function rowTaskType<Label, Value>(type: RowType<Label, Value>): RowTaskType<Label, Value> {
  return {
    keys: ['columns', 'header'],
    text: rowText(type),
    namedColumns: namedRows((task, row) => type.placeholder(task, row)),

    async readGold(request) {
      const { task, limits } = request;
      const columns = await openGold(request, type.isLabel(task), type.goldNames);
      const reader = type.goldReader(task, columns);
      const imported = readRowGold(columns, reader, limits);
      reader.check?.(imported.gold.values);
      return withGroups(imported, columns, task, limits);
    },

    async readPredictions(request) {
      const format = type.predictionFormat?.(request.task);
      if (!format) throw new Error('A task type needs `predictionFormat` or `readPredictions`.');
      const { column, warnings, ...predictions } = await readPredictionRows(request, format);
      const { values } = predictions;
      const parts = isTypedArray(values) ? [values] : asLines(values);
      return { predictions, fingerprint: fingerprintOf(parts), column, warnings };
    },

    prepare(_, gold, metric) {
      const prepared = metric.prepare(gold.values as never);
      return (run, blocks) => prepared.tally(aligned(gold, run) as never, blocks);
    },

    examples: (task, { values, fileRows }) => ({
      labels: values.map((label) => type.spell(task, label) ?? ''),
      fileRows,
    }),

    predicted: (gold, run) => Array.from(aligned(gold, run)),

    sample: (task) => sampleRows(task, (row) => ({ prediction: type.placeholder(task, row) })),

    findings: (scored, gold) =>
      firstFindings(
        () =>
          constantPredictions(scored, ({ values }) =>
            isTypedArray(values) ? values : asLines(values),
          ),
        () =>
          chanceFindings(scored, {
            takes: type.takes,
            labels: gold.values,
            fileRows: gold.fileRows,
            valuesOf: (run) => aligned(gold, run),
          }),
      ),

    ...type,
  };
}

/** Lists and objects are compared by their JSON. */
const asLines = (values: ArrayLike<unknown>): string[] =>
  Array.from(values, (value) => `${JSON.stringify(value)}\n`);
