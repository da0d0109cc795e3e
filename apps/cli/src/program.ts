import { TABLE_FORMATS } from '@holdout/formats';
import { Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };

/** Loads a verb's module only when it is used. Commander passes arguments, then options. */
function lazily<Arguments extends unknown[]>(
  load: () => Promise<{ run: (...args: Arguments) => Promise<void> }>,
): (...args: Arguments) => Promise<void> {
  return async (...args) => (await load()).run(...args);
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

const reporting = (command: Command): Command =>
  command.option('--json', 'print one JSON value, on failure too');

const onOneBoard = (command: Command): Command =>
  reporting(command)
    .option('--phase <name>', 'the phase, where there are several')
    .option('--track <name>', 'the track, where there are several');

const PATHS = 'a folder, zip or tar.gz of all seeds; one path for each seed; or one file';

const DETAILS = "show each task's breakdown, such as its confusion matrix";

export const program = new Command('holdout')
  .description('A leaderboard for NLP benchmarks with hidden labels.')
  .version(manifest.version)
  .exitOverride()
  .showHelpAfterError('Add --help for usage.')
  .addHelpText('after', '\nVerbs that use a server read HOLDOUT_URL and HOLDOUT_TOKEN.');

onOneBoard(program.command('submit'))
  .description('upload predictions and wait for the score')
  .argument('<slug>', 'the benchmark')
  .argument('<path...>', PATHS)
  .requiredOption('--name <name>', 'what the board calls this entry')
  .option('--private', 'keep the entry off the board')
  .option('--no-wait', 'return once the server has the upload')
  .option('--details', DETAILS)
  .optionsGroup('What the entry declares:')
  .option('--parameters <n>', 'such as 110M or 1.1e8')
  .option('--pretraining-tokens <n>')
  .option('--steps <n>', 'of training')
  .option('--flops <n>', 'of training')
  .option('--paper-url <url>')
  .option('--code-url <url>')
  .option('--preprocessing-on-train-only <true|false>', 'fitted on training data alone')
  .option('--test-set-guided-choices <true|false>', 'the test set guided any choice')
  .action(lazily(() => import('./verbs/submit.js')));

onOneBoard(program.command('validate'))
  .description("check predictions on this machine against a benchmark's public manifest")
  .argument('<slug>', 'the benchmark')
  .argument('<path...>', PATHS)
  .action(lazily(() => import('./verbs/validate.js')));

onOneBoard(program.command('board'))
  .description('print the leaderboard')
  .argument('<slug>', 'the benchmark')
  .addOption(
    new Option('--entries <which>', "each team's best, or every public entry").choices([
      'best',
      'all',
    ]),
  )
  .option('--limit <n>', 'how many entries, at most 1000 (default: 100)', wholeNumber)
  .option('--offset <n>', 'how many to skip', wholeNumber)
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
  .action(lazily(() => import('./verbs/board.js')));

onOneBoard(program.command('compare'))
  .description('a paired test of two submissions, as A minus B')
  .argument('<a>', "a submission's id, or a path with --benchmark")
  .argument('<b>')
  .option('--benchmark <dir>', 'score two paths on this machine')
  .addOption(
    new Option('--statistic <which>', 'over the seeds')
      .choices(['median', 'mean'])
      .default('median'),
  )
  .action(lazily(() => import('./verbs/compare.js')));

onOneBoard(program.command('score'))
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
  .action(lazily(() => import('./verbs/score.js')));

const benchmark = program.command('benchmark').description('manage benchmarks');

reporting(benchmark.command('init'))
  .description('write a commented benchmark.yaml')
  .argument('[dir]', 'where to write it', '.')
  .option('--preset <name>', 'a known data set, such as glue-dev-8 or squad-2.0')
  .option('--from <dir>', "where to look for the preset's gold files")
  .option('--slug <slug>', 'the name in URLs and commands')
  .option('--title <title>')
  .option('--seeds <n>', 'runs that an entry must bring', wholeNumber)
  .action(lazily(() => import('./verbs/benchmark-init.js')));

reporting(benchmark.command('push'))
  .description('create or update a benchmark, and wait for the import')
  .argument('<dir>', 'the folder that holds benchmark.yaml')
  .action(lazily(() => import('./verbs/benchmark-push.js')));

const user = program.command('user').description('manage users');

reporting(user.command('create'))
  .description('create a user and print their API token')
  .argument('<email>')
  .requiredOption('--name <name>', 'what the board calls them')
  .action(lazily(() => import('./verbs/user-create.js')));

program
  .command('serve')
  .description('run API and worker, and the embedded database if none is configured')
  .option('--demo', 'add a synthetic benchmark with a few entries')
  .action(async ({ demo }: { demo?: boolean }) =>
    (await import('./server/serve.js')).serve(['worker', 'api'], demo),
  );

for (const [app, name] of [
  ['api', 'the API'],
  ['worker', 'a worker'],
] as const) {
  program
    .command(app)
    .description(`run ${name} alone, on the database at DATABASE_URL`)
    .action(async () => (await import('./server/serve.js')).serve([app]));
}
