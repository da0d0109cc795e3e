import { MOST_DECIMALS_OF_TABLE } from '@holdout/formats';
import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  addVerb,
  asTable,
  lazily,
  onOneBoard,
  overSeeds,
  runningPrograms,
  wholeNumber,
  withColumn,
  withScoreView,
} from '../options.js';

function decimals(text: string): number {
  if (wholeNumber(text) <= MOST_DECIMALS_OF_TABLE) return Number(text);
  throw new InvalidArgumentError(`It must be from 0 to ${MOST_DECIMALS_OF_TABLE}.`);
}

export function addTableCommand(program: Command): void {
  const verb = addVerb(program, 'table', "a paper's table of several systems")
    .usage(
      '[options] SLUG [NAME=]ID...\n       holdout table [options] --benchmark DIR [NAME=]PATH...',
    )
    .argument('<system...>', "a benchmark's slug and submissions' ids, or paths with --benchmark")
    .option('--benchmark <dir>', 'score paths on this machine')
    .option('--partial', 'with --benchmark: score the tasks and seeds that exist so far')
    .option('--baseline <name>', 'mark significant gaps to this row, by name or id')
    .addOption(
      new Option(
        '--spread <which>',
        'after each score: ± its deviation over seeds, or its 95% interval',
      ).choices(['none', 'sd', 'interval']),
    )
    .option('--metrics <names>', "metrics beside the tasks' scores: all, or names with commas")
    .option('--merge', "tasks that belong together share a column, as MNLI's m/mm")
    .option('--decimals <n>', "(default: each metric's own)", decimals)
    .option('--signatures', "add the metrics' signatures below the table");
  runningPrograms(withColumn(withScoreView(onOneBoard(asTable(overSeeds(verb)))))).action(
    lazily(() => import('./action.js')),
  );
}
