import { TABLE_FORMATS } from '@holdout/formats';
import { Option, type Command } from 'commander';
import { lazily, looking, onOneBoard, paged, reporting, withBasis } from './options.js';

const PATHS = 'a folder, zip or tar.gz of all seeds; one path for each seed; or one file';

const DETAILS = "show each task's breakdown, such as its confusion matrix";

export function addScoringCommands(program: Command): void {
  onOneBoard(program.command('submit'))
    .description('upload predictions and wait for the score')
    .argument('<slug>', 'the benchmark')
    .argument('<path...>', PATHS)
    .requiredOption('--name <name>', 'what the board calls this entry')
    .option('--private', 'keep the entry off the board')
    .option('--description <text>')
    .option('--anonymous', 'hide the team until you undo it')
    .option('--anonymous-until <time>', 'hide the team until then')
    .option('--baseline', 'as organiser: a point of reference, outside quota and deadlines')
    .option('--no-wait', 'return once the server has the upload')
    .option('--details', DETAILS)
    .optionsGroup('What the entry declares:')
    .option('--parameters <n>', 'such as 110M or 1.1e8')
    .option('--pretraining-tokens <n>')
    .option('--steps <n>', 'of training')
    .option('--flops <n>', 'of training')
    .option('--training-cutoff <date>', 'of the latest training data, such as 2026-03')
    .option('--paper-url <url>')
    .option('--code-url <url>')
    .option('--preprocessing-on-train-only <true|false>', 'fitted on training data alone')
    .option('--test-set-guided-choices <true|false>', 'the test set guided any choice')
    .action(lazily(() => import('../verbs/submit.js')));

  reporting(program.command('export'))
    .description("write a finished benchmark's public boards as static files")
    .argument('<slug>', 'the benchmark')
    .argument('<dir>', 'an empty folder, or that of an earlier export')
    .action(lazily(() => import('../verbs/export.js')));

  onOneBoard(program.command('validate'))
    .description("check predictions on this machine against a benchmark's public manifest")
    .argument('<slug>', 'the benchmark')
    .argument('<path...>', PATHS)
    .action(lazily(() => import('../verbs/validate.js')));

  paged(looking(onOneBoard(program.command('board'))))
    .description('print the leaderboard')
    .argument('<slug>', 'the benchmark')
    .addOption(
      new Option('--entries <which>', "each team's best, or every public entry").choices([
        'best',
        'all',
      ]),
    )
    .option('--sort <by>', "median, mean or a task's name (default: median)")
    .addOption(
      new Option('--frontier <budget>', 'only the entries that are best for their budget').choices([
        'parameters',
        'pretrainingTokens',
        'steps',
        'flops',
      ]),
    )
    .addOption(
      new Option('--format <format>', 'print the whole board as a file')
        .choices([...TABLE_FORMATS, 'json'])
        .conflicts(['json', 'limit', 'offset']),
    )
    .action(lazily(() => import('../verbs/board.js')));

  looking(onOneBoard(program.command('compare')))
    .description('a paired test of two submissions, as A minus B')
    .argument('<a>', "a submission's id, or a path with --benchmark")
    .argument('<b>')
    .option('--benchmark <dir>', 'score two paths on this machine')
    .addOption(
      new Option('--statistic <which>', 'over the seeds')
        .choices(['median', 'mean'])
        .default('median'),
    )
    .action(lazily(() => import('../verbs/compare.js')));

  withBasis(onOneBoard(program.command('score')))
    .description('score predictions on this machine, with no server')
    .argument('<path...>', PATHS)
    .requiredOption('--benchmark <dir>', 'the folder that holds benchmark.yaml')
    .option('--details', DETAILS)
    .addOption(
      new Option('--format <format>', "print the row for a paper's table")
        .choices(TABLE_FORMATS)
        .conflicts('json'),
    )
    .option('--name <name>', 'what that row calls the model')
    .action(lazily(() => import('../verbs/score.js')));
}
