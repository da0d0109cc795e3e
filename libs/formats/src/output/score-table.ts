import {
  formatGap,
  formatInterval,
  formatScore,
  hasInterval,
  type Digits,
} from './format-score.js';
import { tabulate, type Column, type Figure, type OutputTable } from './output-table.js';
import type { ScoreColumn } from './score-columns.js';

/** A score over seeds. A metric that is undefined in every run has nulls. */
export interface TableScore {
  median: number | null;
  mean: number | null;
  sd?: number | null;
  interval: readonly number[] | null;
  meanInterval: readonly number[] | null;
}

/** A row's scores. It may lack tasks, and the overall score. */
export interface ScoredSystem<Score extends TableScore = TableScore> {
  score?: Score;
  tasks: Record<string, { score: Score; metrics: Record<string, Score> }>;
}

export type Spread = 'none' | 'sd' | 'interval';

export interface ScoreTableSpec<System> extends Pick<
  OutputTable,
  'notes' | 'keyColumns' | 'leadColumns' | 'float'
> {
  systems: System[];
  /** Scores, several scores that share a cell (`86.1/85.9`), and the caller's own columns. */
  columns: (ScoreColumn | SharedColumn | Column<System>)[];
  digits: (column: ScoreColumn) => Digits;
  spread?: Spread;
  /** How many the benchmark asks for, if the caption is to say. */
  seeds?: number;
  /** Bold and marks for a score that is there. */
  decorate?: (system: System, column: ScoreColumn) => Pick<Figure, 'bold' | 'mark'>;
  /** Sentences of the caption, before and after the one that says what the numbers are. */
  before?: string[];
  after?: string[];
}

export interface SharedColumn {
  title: string;
  measure: string;
  parts: ScoreColumn[];
}

const own = <Value>(record: Record<string, Value>, key: string): Value | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

export function scoreIn<Score extends TableScore>(
  system: ScoredSystem<Score>,
  { task, metric }: Pick<ScoreColumn, 'task' | 'metric'>,
): Score | undefined {
  if (task === undefined) return system.score;
  const result = own(system.tasks, task);
  return metric === undefined ? result?.score : result && own(result.metrics, metric);
}

/** The interval of the statistic that the column shows. */
export const intervalIn = (
  score: TableScore | undefined,
  { statistic }: Pick<ScoreColumn, 'statistic'>,
): readonly number[] | undefined =>
  (statistic === 'mean' ? score?.meanInterval : score?.interval) ?? undefined;

/** The one builder of tables of scores: a board's exports and a paper's table both come from it. */
export function scoreTable<System extends ScoredSystem>(spec: ScoreTableSpec<System>): OutputTable {
  const { systems, notes, keyColumns, leadColumns, float, before = [], after = [] } = spec;
  const columns = spec.columns.map((column): Column<System> => {
    if ('cell' in column) return column;
    const cell: Column<System>['cell'] = (system) =>
      'parts' in column
        ? column.parts.map((part) => figureOf(spec, system, part))
        : figureOf(spec, system, column);
    return { title: column.title, measure: column.measure, cell };
  });
  const caption = [...before, ...describeScores(spec), ...after].join(' ');
  return { ...tabulate(columns, systems), caption, notes, keyColumns, leadColumns, float };
}

function figureOf<System extends ScoredSystem>(
  { digits, spread, decorate }: ScoreTableSpec<System>,
  system: System,
  column: ScoreColumn,
): Figure {
  const score = scoreIn(system, column);
  const value = score?.[column.statistic];
  if (typeof value !== 'number') return { figure: '–' };
  const decimals = digits(column);
  const interval = intervalIn(score, column);
  const figure: Figure = { figure: formatScore(value, decimals), ...decorate?.(system, column) };
  if (spread === 'sd' && typeof score?.sd === 'number') {
    figure.spread = `± ${formatGap(score.sd, decimals)}`;
  } else if (spread === 'interval' && interval && hasInterval({ interval })) {
    figure.spread = formatInterval(interval, decimals);
  }
  return figure;
}

const SPREADS: Record<Spread, string> = {
  none: '',
  sd: ', ± the standard deviation',
  interval: ', with 95% intervals',
};

function describeScores<System>(spec: ScoreTableSpec<System>): string[] {
  const { columns, spread = 'none', seeds } = spec;
  const scores = columns.flatMap((one) => ('cell' in one ? [] : 'parts' in one ? one.parts : one));
  if (scores.length === 0) return [];
  const statistics = new Set(scores.map(({ statistic }) => statistic));
  const usual = (scores.find(({ task }) => task !== undefined) ?? scores[0]).statistic;
  const unless = statistics.size > 1 && seeds !== 1 ? ', unless the header says otherwise' : '';
  const lower = scores.filter(({ direction }) => direction === 'lower');
  const names = new Set(lower.map(({ title, measure }) => `${title}${measure && ` (${measure})`}`));
  const where = lower.length < scores.length ? ` in ${[...names].join(', ')}` : '';
  const what = seeds === 1 ? 'of one run' : `${usual}s over ${seeds ? `${seeds} ` : ''}seeds`;
  return [
    `Scores are ${what}${SPREADS[spread]}${unless}.`,
    ...(lower.length > 0 ? [`Lower is better${where}.`] : []),
  ];
}
