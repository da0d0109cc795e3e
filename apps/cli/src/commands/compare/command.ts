import type { Command } from 'commander';
import {
  addVerb,
  asTable,
  lazily,
  onOneBoard,
  overSeeds,
  runningPrograms,
  withColumn,
  withScoreView,
} from '../options.js';

export function addCompareCommand(program: Command): void {
  const verb = addVerb(program, 'compare', 'a paired test of two submissions, as A minus B');
  runningPrograms(withColumn(withScoreView(onOneBoard(asTable(overSeeds(verb))))))
    .argument('<a>', "a submission's id, or a path with --benchmark")
    .argument('<b>')
    .option('--benchmark <dir>', 'score two paths on this machine')
    .action(lazily(() => import('./action.js')));
}
