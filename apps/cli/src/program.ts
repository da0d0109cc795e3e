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
  .action(lazily(() => import('./verbs/submit.js')));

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
  .action(lazily(() => import('./verbs/board.js')));

onOneBoard(program.command('score'))
  .description('score predictions on this machine, with no server')
  .argument('<path...>', PATHS)
  .requiredOption('--benchmark <dir>', 'the folder that holds benchmark.yaml')
  .action(lazily(() => import('./verbs/score.js')));

const benchmark = program.command('benchmark').description('manage benchmarks');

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
