import { InputError, parseNumber, placeIn } from '@holdout/formats';
import { type Metric, traitsOf } from '@holdout/metrics';
import { constantPredictions, firstFindings } from '../../model/index.js';
import { numberFindings } from '../../readers/number-findings.js';
import { refuse } from '../../readers/refuse.js';
import { rowTaskType } from '../../readers/rows/row-type.js';
import type { GoldColumns } from '../../readers/tables/gold-columns.js';
import { aligned } from '../../readers/tables/join.js';
import { isNumber, numberFormat, NumberReader } from '../../readers/tables/number-cells.js';

const TOTAL = /^\s*(grand )?(total|sum|average|mean):?\s*$/i;
const CONSTANT_GOLD =
  'All rows have one value, so no correlation or R² is defined. Check `columns.label`.';

/** One finite number a row. */
export const regression = rowTaskType<number, number>({
  takes: 'numbers',
  keys: ['columns', 'header', 'range'],
  labelKind: 'number',

  resolveRules(entry, preset, report) {
    const range = entry.range ?? preset?.range;
    if (range && range[0] >= range[1])
      report(['range'], 'bad-value', 'Give the lowest value first.');
    return range ? { range } : {};
  },

  isLabel: () => isNumber,

  goldReader({ range, metrics }, columns) {
    const reader = new NumberReader(range, () => "This row's label");
    const check = (values: number[]): void => {
      const needsVariance = metrics.some(({ id }) => !traitsOf(id)?.inUnitsOfGold);
      checkRange(columns, reader.outside?.line);
      if (needsVariance && values.every((value) => value === values[0]))
        refuse(columns.table, 'constant-gold', CONSTANT_GOLD);
      checkTotal(columns);
    };
    return Object.assign(reader, { check });
  },

  spell: ({ range: [lowest, highest] = [-Infinity, Infinity] }, value) =>
    value >= lowest && value <= highest ? String(value) : undefined,

  predictionFormat: numberFormat,

  placeholder: ({ range = [0, 1] }, row) => range[row % 2],

  // The correlations copy the gold for each run, which is faster from a typed array.
  prepare(_, gold, metric) {
    const prepared = (metric as Metric<'numbers'>).prepare(new Float64Array(gold.values));
    return (run, blocks) => prepared.tally(aligned(gold, run), blocks);
  },

  findings: (scored, gold) =>
    firstFindings(
      () => constantPredictions(scored, ({ values }) => values),
      () =>
        numberFindings(scored, {
          labels: gold.values,
          fileRows: gold.fileRows,
          valuesOf: (run) => aligned(gold, run),
        }),
    ),
});

function refuseRow({ table }: GoldColumns, code: string, line: number, message: string): never {
  throw new InputError(placeIn(table, { code, file: table.file, line, message }));
}

function checkRange(columns: GoldColumns, outsideLine: number | undefined): void {
  const message =
    "This row's label lies outside the task's `range`. Correct it, the range or `columns.label`.";
  if (outsideLine !== undefined) refuseRow(columns, 'out-of-range', outsideLine, message);
}

function checkTotal(columns: GoldColumns): void {
  const line = totalLine(columns);
  const message = "The last row is a spreadsheet's total or average, not an example. Remove it.";
  if (line !== undefined) refuseRow(columns, 'total-row', line, message);
}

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
