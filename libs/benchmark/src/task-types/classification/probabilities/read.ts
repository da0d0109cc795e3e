/** Reads a file of probabilities, and takes each row's most likely label from them. */
import { type ProblemList, quote, type Table } from '@holdout/formats';
import { mostLikely } from '@holdout/metrics';
import type { CheckedRun, PredictionRequest, TaskManifest } from '../../../model/index.js';
import { chosenColumn } from '../../../readers/column-doubts.js';
import { fingerprintOf } from '../../../readers/fingerprint.js';
import { labelMatcher } from '../../../readers/labels.js';
import { refuse, throwProblems } from '../../../readers/refuse.js';
import { reportingReader } from '../../../readers/tables/cell-reader.js';
import { cellSampler } from '../../../readers/tables/column-cells.js';
import { TableJoin } from '../../../readers/tables/join.js';
import { isNumber, NumberReader } from '../../../readers/tables/number-cells.js';
import { checkRowCount } from '../../../readers/tables/read-predictions.js';
import { warnOfSplit } from '../../../readers/tables/wrong-file.js';
import type { ClassRun } from '../class-tables.js';
import { checkValues, Survey } from './check-values.js';
import { findProbabilities, openProbabilities, type ProbabilityColumns } from './find-columns.js';
import { labelsOf } from './rules.js';
import { howToWrite, isVector, vectorReader } from './vectors.js';

type Row = number | number[];

export async function readProbabilities(request: PredictionRequest): Promise<CheckedRun<ClassRun>> {
  const { task } = request;
  const table = await openProbabilities(request);
  refuseLabels(table, task);
  const columns = findProbabilities(table, request);
  const isLone = !columns.ofLabel && !isVector(table.firstRow?.cells[columns.value] ?? '');
  if (isLone && task.positive === undefined) refuseLone(table, task, columns.value);

  const join = new TableJoin(table, request, columns);
  const survey = new Survey();
  const readRow = rowReader(table, task, join.problems, columns, isLone);
  const probabilities = isLone ? new Float64Array(task.size) : new Array<number[]>(task.size);
  const rows = join.fill<Row>(probabilities, (cells, line) => {
    const row = readRow(cells, line);
    survey.add(row);
    return row;
  });
  checkRowCount(table, join, rows, request);
  throwProblems(join.problems, table);
  if (isLone && chosenColumn(table, request.column) === undefined)
    refuseConfidence(table, task, columns.value, survey);
  const warnings = checkValues(table, task, survey, isLone);

  const predictions: ClassRun = {
    values: mostLikely(probabilities, labelsOf(task).positive),
    byPosition: columns.id === undefined,
    probabilities,
    ...(isLone && !survey.isInRange && { hasNoClasses: true }),
  };
  return {
    predictions,
    fingerprint: fingerprintOf(asBytes(probabilities)),
    column: columns.column,
    warnings: [...warnings, ...columns.warnings, ...warnOfSplit(table.file, request)],
  };
}

function rowReader(
  table: Table,
  task: TaskManifest,
  problems: ProblemList,
  { ofLabel, value, warnings }: ProbabilityColumns,
  isLone: boolean,
): (cells: readonly string[], line: number) => Row {
  const read = reportingReader(new NumberReader(undefined, quote), problems);
  if (isLone) return (cells, line) => read(cells[value], line);
  if (ofLabel) return (cells, line) => ofLabel.map((at) => read(cells[at], line));
  const split = reportingReader({ read: vectorReader(table, task, warnings) }, problems);
  return (cells, line) => {
    const own = split(cells[value], line);
    return Array.isArray(own) ? own.map((cell) => read(cell, line)) : [];
  };
}

function labelsIn(task: TaskManifest, cells: string[]): number[] | undefined {
  const match = labelMatcher(task.labels ?? [], task.labelAliases);
  const found = cells.map((cell) => match(cell));
  return found.some(Number.isNaN) ? undefined : found;
}

function refuseHardLabels(table: Table, task: TaskManifest): never {
  const message = `This file has labels, but the task's metrics need probabilities. ${howToWrite(task)}`;
  return refuse(table, 'hard-labels', message);
}

/** Refuses a file that has the labels' names and no fractions. */
function refuseLabels(table: Table, task: TaskManifest): void {
  const cellsOf = cellSampler(table);
  const all = Array.from({ length: Math.min(table.width, 1000) }, (_, at) => cellsOf(at));
  const isFraction = (cell: string): boolean =>
    isVector(cell) || (isNumber(cell) && !/^\d+$/.test(cell.trim()));
  if (all.some((cells) => cells.some(isFraction))) return;
  if (all.some((cells) => !cells.every(isNumber) && labelsIn(task, cells)))
    refuseHardLabels(table, task);
}

function refuseLone(table: Table, task: TaskManifest, column: number): never {
  if (labelsIn(task, cellSampler(table)(column))) refuseHardLabels(table, task);
  const cause =
    task.labels?.length === 2 ? 'names no `positive` label' : 'has more than two labels';
  const message = `This file has one number a row, but the task ${cause}. ${howToWrite(task)}`;
  return refuse(table, 'missing-column', message);
}

/** Pipelines write the label that they chose and its own probability, which is never below a half. */
function refuseConfidence(table: Table, task: TaskManifest, column: number, survey: Survey): void {
  const { least, most } = survey;
  if (least < (most > 2 ? 50 : 0.5)) return;
  const other = 1 - (labelsOf(task).positive ?? 1);
  const cellsOf = cellSampler(table);
  // The file may spell the labels as the task does not, such as `LABEL_0`.
  const isOfLabels = (at: number): boolean =>
    /label|class|pred/i.test(table.header?.[at] ?? '') && new Set(cellsOf(at)).size === 2;
  const hasOther = (at: number): boolean =>
    at !== column && (labelsIn(task, cellsOf(at))?.includes(other) ?? isOfLabels(at));
  if (![...Array(table.width).keys()].some(hasOther)) return;
  const message =
    'No number is below a half, so each looks like the confidence in the label beside it. ' +
    `${howToWrite(task)} If the numbers are right, remove the column of labels.`;
  refuse(table, 'ambiguous-column', message);
}

function* asBytes(probabilities: Float64Array | number[][]): Generator<Float64Array> {
  if (!Array.isArray(probabilities)) yield probabilities;
  else for (const row of probabilities) yield Float64Array.from(row);
}
