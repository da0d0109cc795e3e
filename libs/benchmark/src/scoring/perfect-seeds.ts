import { quote } from '@holdout/formats';
import type { Finding, ScoredTask } from '../model/index.js';
import { kindOfName } from '../readers/column-names.js';
import { summariseTasks } from '../test-set/task-summary.js';
import { FEW_EXAMPLES, MARGIN_OF_A_COPY, targetOf } from './nearly-perfect.js';

/** In margins of a nearly perfect score, so 5 points of accuracy. */
const FAR_BEHIND = 5;

/**
 * Warns of a perfect seed if something else suggests a copy of the gold too: its column is not named
 * as a prediction, or another seed is far behind. This finds what no look at the file alone can.
 */
export function perfectSeeds({ task, runs, result }: ScoredTask, examples: number): Finding[] {
  if (examples < FEW_EXAMPLES) return [];
  const target = targetOf(summariseTasks({ tasks: [task] })[0]);
  if (!target) return [];
  const gaps = result.score.seeds.map((score) => Math.abs(score - target.best));
  const perfect = runs.filter((_, at) => gaps[at] <= MARGIN_OF_A_COPY);

  const column = perfect
    .map((run) => run.column)
    .filter((name) => typeof name === 'string')
    .find((name) => !task.predictions && kindOfName(name) !== 'prediction');
  if (column !== undefined) {
    const message =
      `The column ${quote(column)} has a perfect score, so it may be a copy of the gold. ` +
      'If another column holds the predictions, choose it (in a terminal: `--column NAME`).';
    return [{ code: 'perfect-score', message }];
  }
  if (perfect.length === 0 || Math.max(...gaps) <= FAR_BEHIND * target.margin) return [];
  const message =
    `The seed ${quote(perfect[0].seed)} has a perfect score, and another is far behind it. ` +
    'Check that its file holds predictions, and not a copy of the gold.';
  return [{ code: 'perfect-score', message }];
}
