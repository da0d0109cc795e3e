import {
  digitsOf,
  formatEnds,
  formatGap,
  formatScore,
  hasInterval,
  intervalEnds,
  withDecimals,
} from '../format-score.js';
import { unreliability } from '../format-unreliable.js';
import { type Cell, type Column, type OutputTable, tabulate } from '../output-table.js';
import type { ScoreColumn } from '../score-columns.js';
import { intervalIn, scoreIn } from '../score-table.js';
import { paperColumns } from './paper-columns.js';
import {
  type Paper,
  type PaperOptions,
  type PaperSystem,
  type PaperTest,
  seedsIn,
  testIn,
  type TestSetFacts,
} from './paper.js';

type Value = number | boolean | null | undefined;

const plain = (value: Value): Cell => ({ figure: String(value ?? '') });

/**
 * A paper's table for a spreadsheet: one value in each cell, unrounded unless decimals were chosen.
 * It has no caption or marks, so columns say what those would.
 */
export function paperData(paper: Paper, options: PaperOptions): OutputTable {
  const columns: Column<PaperSystem>[] = [
    { title: 'System', cell: ({ name }) => name },
    ...paperColumns(paper, options).flatMap((column) => columnsOf(paper, options, column)),
    ...factColumns(paper, { statistic: options.statistic, baseline: paper.baseline }),
  ];
  if (paper.systems.some(({ late }) => late))
    columns.push({ title: 'late', cell: ({ late = false }) => plain(late) });
  return tabulate(columns, paper.systems);
}

/** Columns that are alike in every row: the caller's `own`, and then which test set it is. */
export function factColumns(
  testSet: TestSetFacts,
  own: Record<string, string | undefined>,
): Column<unknown>[] {
  const { phase, track, version, basis, provisional = false, unsealed } = testSet;
  const facts: Record<string, string | Value> = {
    ...own,
    phase,
    track,
    version,
    basis,
    provisional,
    unsealed: unsealed || undefined,
  };
  return Object.entries(facts).flatMap(([title, value]) =>
    value === undefined ? [] : { title, cell: () => String(value) },
  );
}

function columnsOf(
  paper: Paper,
  { spread, decimals }: PaperOptions,
  column: ScoreColumn,
): Column<PaperSystem>[] {
  const { systems } = paper;
  const digits = withDecimals(digitsOf(paper.precision, column.task, column.metric), decimals);
  const score = (value?: number | null, spell: typeof formatGap = formatScore): Cell =>
    decimals === undefined || typeof value !== 'number'
      ? plain(value)
      : { figure: spell(value, digits) };
  const end = (system: PaperSystem, at: number): Cell => {
    const interval = intervalIn(scoreIn(system, column), column) ?? [];
    return score(intervalEnds(interval)[at], () => formatEnds(interval, digits)[at]);
  };
  const tested = (system: PaperSystem): PaperTest | undefined => {
    const test = testIn(system, column);
    return test && hasInterval(test) ? test : undefined;
  };
  const doubt = (system: PaperSystem): string | undefined =>
    (
      unreliability(tested(system)) ??
      (spread === 'interval' ? unreliability(scoreIn(system, column)) : undefined)
    )?.reason;
  const isTested = paper.baseline !== undefined && column.metric === undefined;
  const isPartial = systems.some((system) => seedsIn(paper, system, column) < paper.seeds);
  const cells: [shown: boolean, suffix: string, cell: (system: PaperSystem) => Cell][] = [
    [true, '', (system) => score(scoreIn(system, column)?.[column.statistic])],
    [spread === 'sd', ' sd', (system) => score(scoreIn(system, column)?.sd, formatGap)],
    [spread === 'interval', ' low', (system) => end(system, 0)],
    [spread === 'interval', ' high', (system) => end(system, 1)],
    [isTested, ' p', (system) => plain(tested(system)?.p)],
    [isTested, ' significant', (system) => plain(tested(system)?.significant)],
    [isPartial, ' seeds', (system) => plain(seedsIn(paper, system, column))],
    [systems.some(doubt), ' unreliable', (system) => doubt(system) ?? ''],
  ];
  const title = column.measure ? `${column.title} (${column.measure})` : column.title;
  return cells.flatMap(([shown, suffix, cell]) => (shown ? { title: title + suffix, cell } : []));
}
