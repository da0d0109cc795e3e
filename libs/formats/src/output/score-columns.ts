export type Statistic = 'median' | 'mean';

/** What a table needs of a task's definition. */
export interface TableTask {
  name: string;
  weight: number;
  metrics: { name: string; averaged: boolean; direction: 'higher' | 'lower' }[];
}

/** A column of scores, as plain data, so that a reply can carry it to the web site. */
export interface ScoreColumn {
  title: string;
  /** The metric behind its numbers, or `''` if the title names it. */
  measure: string;
  statistic: Statistic;
  direction: 'higher' | 'lower';
  /** Absent for the overall score. */
  task?: string;
  /** Absent for the task's own score. */
  metric?: string;
}

const scoring = ({ metrics }: TableTask): TableTask['metrics'] =>
  metrics.filter(({ averaged }) => averaged);

/** A task's score is the mean of the metrics that it averages. */
function measureOf(task: TableTask): string {
  const names = scoring(task).map(({ name }) => name);
  return names.length > 1 ? `avg. of ${names.join(', ')}` : names[0];
}

export const scoreColumn = (task: TableTask, statistic: Statistic): ScoreColumn => ({
  title: task.name,
  measure: measureOf(task),
  statistic,
  direction: scoring(task)[0].direction,
  task: task.name,
});

/** The task's metrics, but for one that is the task's score itself. */
export const metricColumns = (task: TableTask, statistic: Statistic): ScoreColumn[] =>
  task.metrics
    .filter(({ averaged }) => !averaged || scoring(task).length > 1)
    .map(({ name, direction }) => ({
      ...scoreColumn(task, statistic),
      measure: name,
      direction,
      metric: name,
    }));

/** The overall score. That of a lone task is its metric, which the header then names. */
export function overallColumn(
  tasks: TableTask[],
  statistic: Statistic,
  title = 'Overall',
): ScoreColumn {
  const counted = tasks.filter(({ weight }) => weight > 0);
  const { measure, direction } = scoreColumn(counted[0] ?? tasks[0], statistic);
  return { title, measure: tasks.length === 1 ? measure : '', statistic, direction };
}

/** A column for each task, and with `all` one for each of its other metrics. */
export const taskColumns = (
  tasks: TableTask[],
  statistic: Statistic,
  metrics: 'score' | 'all' = 'score',
): ScoreColumn[] =>
  tasks.flatMap((task) => [
    scoreColumn(task, statistic),
    ...(metrics === 'all' ? metricColumns(task, statistic) : []),
  ]);

/**
 * A board's columns: the overall median and mean, and then the tasks, or a lone task's other
 * metrics. Those show the `statistic` that the board is ranked by.
 */
export const boardColumns = (tasks: TableTask[], statistic: Statistic): ScoreColumn[] => [
  overallColumn(tasks, 'median', 'Median'),
  overallColumn(tasks, 'mean', 'Mean'),
  ...(tasks.length === 1
    ? metricColumns(tasks[0], statistic).map((one) => ({ ...one, title: one.measure, measure: '' }))
    : taskColumns(tasks, statistic)),
];
