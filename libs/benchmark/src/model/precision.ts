import type { Digits, Precision, Rounding } from '@holdout/formats';
import { traitsOf } from '@holdout/metrics';

const POINTS: Digits = { decimals: 2 };
const UNKNOWN_SCALE: Digits = { decimals: 2, significant: 4 };

/** A program's `decimals` stand among the options in a manifest, and beside the id in a summary. */
interface Metric {
  name: string;
  id: string;
  averaged: boolean;
  decimals?: number;
  options?: Record<string, unknown>;
}

/** A task's manifest or summary. */
interface Task {
  name: string;
  weight: number;
  program?: object;
  metrics: readonly Metric[];
}

/** Holdout's own metrics are looked up by id, so that test sets of every release have digits. */
function digitsOfMetric({ program }: Task, { id, ...metric }: Metric): Digits {
  if (program) {
    const decimals = metric.decimals ?? metric.options?.decimals;
    return typeof decimals === 'number' ? { decimals } : UNKNOWN_SCALE;
  }
  const traits = traitsOf(id);
  if (traits?.inUnitsOfGold) return UNKNOWN_SCALE;
  return traits?.decimals === undefined ? POINTS : { decimals: traits.decimals };
}

/** An average is shown as finely as the finest of its parts. */
function finest(parts: Digits[]): Digits {
  if (parts.length === 0) return POINTS;
  const significant = Math.max(...parts.map((part) => part.significant ?? 0));
  return {
    decimals: Math.max(...parts.map((part) => part.decimals)),
    ...(significant > 0 && { significant }),
  };
}

/** The digits of the scores of a track with these tasks. `rounding` is the feedback policy's. */
export function precisionOf(
  tasks: readonly Task[],
  rounding: Rounding | null = null,
): Required<Pick<Precision, 'rounding'>> & Precision {
  const ofTask = (task: Task): Digits =>
    finest(task.metrics.filter((one) => one.averaged).map((one) => digitsOfMetric(task, one)));
  const ofMetrics = (task: Task): Record<string, Digits> =>
    Object.fromEntries(task.metrics.map((one) => [one.name, digitsOfMetric(task, one)]));
  // A track of one task is scored by that task, whatever its weight.
  const counted = tasks.filter(({ weight }) => weight > 0 || tasks.length === 1);
  return {
    ...finest(counted.map(ofTask)),
    rounding,
    tasks: Object.fromEntries(
      tasks.map((task) => [task.name, { ...ofTask(task), metrics: ofMetrics(task) }]),
    ),
  };
}
