import { Option, type Command } from 'commander';
import {
  addVerb,
  lazily,
  onOneBoard,
  runningPrograms,
  withColumn,
  withScoreView,
} from '../options.js';

export function addCompareCommand(program: Command): void {
  const verb = addVerb(program, 'compare', 'a paired test of two submissions, as A minus B');
  runningPrograms(withColumn(withScoreView(onOneBoard(verb))))
    .argument('<a>', "a submission's id, or a path with --benchmark")
    .argument('<b>')
    .option('--benchmark <dir>', 'score two paths on this machine')
    .addOption(
      new Option('--statistic <which>', 'over the seeds')
        .choices(['median', 'mean'])
        .default('median'),
    )
    .action(lazily(() => import('./action.js')));
}
