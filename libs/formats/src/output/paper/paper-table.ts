/** A paper's table: a row for each system and a column for each task. */
import { digitsOf, type Digits, formatScore, hasInterval, withDecimals } from '../format-score.js';
import { unreliability, unreliableReasons } from '../format-unreliable.js';
import type { Figure, OutputTable } from '../output-table.js';
import type { ScoreColumn } from '../score-columns.js';
import { scoreIn, scoreTable } from '../score-table.js';
import { type TableFormat, writeTable } from '../write-table.js';
import {
  describeAverage,
  describeGaps,
  describeLate,
  describeSelfReported,
  describeSingleRuns,
  describeTests,
  describeTestSet,
  signaturesOf,
} from './paper-caption.js';
import { mergeColumns, paperColumns } from './paper-columns.js';
import { paperData } from './paper-data.js';
import {
  MARKS,
  type Paper,
  type PaperOptions,
  type PaperScore,
  type PaperSystem,
  type PaperTest,
  seedsIn,
  testIn,
} from './paper.js';

export const BOLD_NOTE = 'The best of each column is in bold.';

export const writePaperTable = (paper: Paper, options: PaperOptions, format: TableFormat): string =>
  writeTable((format === 'csv' ? paperData : paperTable)(paper, options), format);

export function paperTable(paper: Paper, options: PaperOptions): OutputTable {
  const { systems } = paper;
  const columns = paperColumns(paper, options);
  const digits = ({ task, metric }: ScoreColumn): Digits =>
    withDecimals(digitsOf(paper.precision, task, metric), options.decimals);
  const scores = systems.flatMap((system) => columns.flatMap((one) => scoreIn(system, one) ?? []));
  const lacksDeviations =
    options.spread === 'sd' && scores.every(({ sd }) => typeof sd !== 'number');
  const spread = lacksDeviations ? 'none' : (options.spread ?? 'none');

  /** What a cell shows of the resampling: its interval, and its test. */
  const resampledIn = (
    system: PaperSystem,
    column: ScoreColumn,
  ): (PaperScore | PaperTest | undefined)[] => [
    spread === 'interval' ? scoreIn(system, column) : undefined,
    testIn(system, column),
  ];
  const decorate = (system: PaperSystem, column: ScoreColumn): Pick<Figure, 'bold' | 'mark'> => {
    const test = testIn(system, column);
    const marks = [
      test && hasInterval(test) && test.significant && MARKS.significant,
      seedsIn(paper, system, column) < paper.seeds && MARKS.fewerSeeds,
      resampledIn(system, column).some(unreliability) && MARKS.unreliable,
    ];
    const mark = marks.filter(Boolean).join('');
    return {
      ...(isBest(system, systems, column, digits(column)) && { bold: true }),
      ...(mark && { mark }),
    };
  };
  const doubts = unreliableReasons(
    systems.flatMap((system) => columns.flatMap((one) => resampledIn(system, one))),
  );

  return scoreTable({
    systems,
    columns: [
      { title: 'System', cell: ({ name, late }) => (late ? `${name} (late)` : name) },
      ...(options.merge ? mergeColumns(paper.tasks, columns) : columns),
    ],
    digits,
    spread,
    seeds: paper.seeds,
    decorate,
    before: describeTestSet(paper),
    after: [
      ...(lacksDeviations ? [whyNoDeviation(scores)] : []),
      ...describeAverage(paper, options),
      ...(systems.length > 1 ? [BOLD_NOTE] : []),
      ...describeTests(paper, columns),
      ...describeGaps(paper, columns),
      ...(spread !== 'none' || paper.baseline !== undefined ? describeSingleRuns(paper) : []),
      ...doubts.map((reason) => `${MARKS.unreliable} Unreliable interval or test: ${reason}`),
      ...describeLate(paper),
      ...describeSelfReported(paper),
    ],
    notes: options.signatures ? signaturesOf(paper, columns) : [],
    float: true,
  });
}

const whyNoDeviation = (scores: PaperScore[]): string =>
  scores.some(({ sd }) => sd === undefined)
    ? 'The board does not release standard deviations.'
    : 'One run has no standard deviation.';

/** Scores that read the same are tied. A score with none beside it is not the best of anything. */
function isBest(
  system: PaperSystem,
  systems: PaperSystem[],
  column: ScoreColumn,
  digits: Digits,
): boolean {
  const valueOf = (one: PaperSystem): number | null | undefined =>
    scoreIn(one, column)?.[column.statistic];
  const values = systems.flatMap((one) => valueOf(one) ?? []);
  const best = column.direction === 'higher' ? Math.max(...values) : Math.min(...values);
  return values.length > 1 && formatScore(valueOf(system), digits) === formatScore(best, digits);
}
