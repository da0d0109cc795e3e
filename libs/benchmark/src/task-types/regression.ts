import {
  counted,
  Decimals,
  InputError,
  parseNumber,
  placeIn,
  type Problem,
  type ProblemList,
  quote,
} from '@holdout/formats';
import type { Metric } from '@holdout/metrics';
import { constantPredictions } from '../findings/constant-predictions.js';
import { type GoldColumns, openGold } from './rows/gold-columns.js';
import { readRowGold } from './rows/read-gold.js';
import { readRowPredictions } from './rows/read-predictions.js';
import {
  alignedValues,
  type Fault,
  type RowGold,
  type RowPredictions,
  rowScorer,
  rowUnits,
  type ValueReader,
} from './rows/rows.js';
import { sampleRows } from './sample-file.js';
import { numberText } from './rows/read-text.js';
import type { TaskType } from './task-type.js';

const TOTAL = /^\s*(grand )?(total|sum|average|mean):?\s*$/i;

const isNumber = (cell: string): boolean => !Number.isNaN(parseNumber(cell, true));

/** One finite number a row. */
export const regression: TaskType<RowGold, RowPredictions> = {
  takes: 'numbers',
  keys: ['columns', 'header', 'range'],
  goldFiles: 1,
  text: numberText,

  resolveRules(entry, preset, report) {
    const range = entry.range ?? preset?.range;
    if (range && range[0] >= range[1])
      report(['range'], 'bad-value', 'Give the lowest value first.');
    return range ? { range } : {};
  },

  async readGold({ range, gold }, [source], limits) {
    const columns = await openGold(gold, source, limits, isNumber);
    const reader = new NumberReader(range, () => "This row's label");
    const imported = readRowGold(columns, reader, () => false, limits);
    const { table } = columns;
    const { file } = table;
    if (reader.outside) {
      const message =
        "This row's label lies outside the task's `range`. Correct it, the range or `columns.label`.";
      throw new InputError(
        placeIn(table, { code: 'out-of-range', file, line: reader.outside.line, message }),
      );
    }
    const { values } = imported.gold;
    if (values.every((value) => value === values[0])) {
      const message =
        'All rows have one value, so no correlation is defined. Check `columns.label`.';
      throw new InputError({ code: 'constant-gold', file, message });
    }
    const line = totalLine(columns);
    if (line !== undefined) {
      const message =
        "The last row is a spreadsheet's total or average, not an example. Remove it.";
      throw new InputError(placeIn(table, { code: 'total-row', file, line, message }));
    }
    return imported;
  },

  readPredictions: (task, source, manifest, limits) =>
    readRowPredictions(task, source, manifest, limits, {
      fallbackNames: ['label', 'labels', 'score', 'value', 'target'],
      isValue: isNumber,
      reader: new NumberReader(task.range, quote),
      values: new Float64Array(task.size),
    }),

  units: rowUnits,

  examples: (_, { values, fileRows }) => ({ labels: values.map(String), fileRows }),

  predicted: (gold, run) => Array.from(alignedValues(gold, run)),

  sample(task) {
    const ends = task.range ?? [0, 1];
    return sampleRows(task, (row) => ({ prediction: ends[row % 2] }));
  },

  prepare: (_, gold, metric) =>
    rowScorer(gold, (values) => (metric as Metric<'numbers'>).prepare(values)),

  findings: (scored) => constantPredictions(scored, ({ values }) => values),
};

/** The last line, if it is named as a total and holds the sum or mean of the others. */
function totalLine({ table, label }: GoldColumns): number | undefined {
  let total: number | undefined;
  let sum = 0;
  let count = 0;
  table.forEachRow((cells, line) => {
    const value = parseNumber(cells[label], true);
    const isNear = (summary: number): boolean =>
      Math.abs(value - summary) <= Math.abs(summary) / 100;
    const isTotal = (isNear(sum) || isNear(sum / count)) && cells.some((cell) => TOTAL.test(cell));
    total = isTotal ? line : undefined;
    sum += value;
    count++;
  });
  return total;
}

/** Takes decimal points or decimal commas, but not a comma that may separate thousands. */
class NumberReader implements ValueReader {
  /** Values outside the range: how many, and the line of the first. */
  outside: { count: number; line: number } | undefined;
  private readonly decimals = new Decimals();

  constructor(
    private readonly range: [number, number] | undefined,
    private readonly describe: (cell: string) => string,
  ) {}

  read(cell: string, line: number): number {
    const value = this.decimals.read(cell, line);
    if (this.range && (value < this.range[0] || value > this.range[1])) {
      (this.outside ??= { count: 0, line }).count++;
    }
    return value;
  }

  explain(cell: string): Fault {
    const message = (): string =>
      `${this.describe(cell)} is not a finite number. Write a plain decimal number, with no unit or separator of thousands.`;
    return { code: 'not-a-number', message };
  }

  warning(): Problem | undefined {
    if (!this.outside) return undefined;
    const { count, line } = this.outside;
    const message = `The range ${this.range?.join(' to ')} does not hold ${counted(count, 'value')} of this file. They are scored as they are, not clipped.`;
    return { code: 'out-of-range', line, message };
  }

  finish(problems: ProblemList): void {
    const hasNoThousands = this.range?.every((bound) => Math.abs(bound) < 1000);
    if (!hasNoThousands) this.decimals.finish(problems);
  }
}
