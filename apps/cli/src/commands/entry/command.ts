import { Option, type Command } from 'commander';
import { mayAsk } from '../../terminal/confirm.js';
import {
  addVerb,
  asking,
  fieldOption,
  lazily,
  onOneBoard,
  paged,
  sealedOption,
  wholeNumber,
  withScoreView,
} from '../options.js';

const actions = (): Promise<typeof import('./actions.js')> => import('./actions.js');

export function addEntryCommands(program: Command): void {
  const entry = program.command('entry').description('submissions, after they are sent');
  const verb = (name: keyof Awaited<ReturnType<typeof actions>>, description: string): Command =>
    addVerb(entry, name, description).argument('<id>').action(lazily(actions, name));

  paged(onOneBoard(addVerb(entry, 'list', "your team's submissions, or as organiser everyone's")))
    .argument('<slug>')
    .addOption(
      new Option(
        '--flagged',
        'as organiser: only the nearly perfect, copied and disqualified',
      ).preset('true'),
    )
    .addOption(sealedOption())
    .option('--no-breakdowns', "with --json: leave out each task's breakdown")
    .action(lazily(actions, 'list'));
  withScoreView(verb('show', 'its status and result')).option(
    '--details',
    "show each task's breakdown",
  );
  asking(verb('set', 'change how it is shown or what it declares, or choose it as the final one'))
    .option('--name <name>')
    .option('--description <text>')
    .addOption(new Option('--private', 'take it off the board').conflicts('public'))
    .option('--public')
    .option('--anonymous', 'hide the team')
    .option('--no-anonymous')
    .option('--anonymous-until <time>')
    .option('--final', 'make it the entry that counts')
    .option('--no-final')
    .optionsGroup('What the entry declares (--no-… removes it):')
    .addOption(fieldOption("answer one of the benchmark's own fields; NAME= removes the answer"))
    .option('--paper-url <url>')
    .option('--no-paper-url')
    .option('--code-url <url>')
    .option('--no-code-url')
    .option('--parameters <n>', 'such as 110M or 1.1e8')
    .option('--no-parameters')
    .option('--pretraining-tokens <n>')
    .option('--no-pretraining-tokens')
    .option('--steps <n>')
    .option('--no-steps')
    .option('--flops <n>')
    .option('--no-flops')
    .option('--training-cutoff <date>')
    .option('--no-training-cutoff')
    .addOption(new Option('--preprocessing-on-train-only <answer>').choices(['true', 'false']))
    .option('--no-preprocessing-on-train-only')
    .addOption(new Option('--test-set-guided-choices <answer>').choices(['true', 'false']))
    .option('--no-test-set-guided-choices');
  verb('withdraw', 'take it off the board for good')
    .option('--yes', 'go ahead without asking; a script must give it')
    .hook('preAction', (command) => {
      const options = command.opts();
      if (!options.yes && !mayAsk(options))
        command.error("error: required option '--yes' not specified");
    });
  asking(verb('disqualify', 'as organiser: take it off the board')).requiredOption(
    '--reason <text>',
    'which its team sees',
  );
  asking(verb('reinstate', 'as organiser: undo that'));
  verb('log', 'as organiser: what the scoring program printed; each look is logged').option(
    '--version <n>',
    'of the test set (default: the live one)',
    wholeNumber,
  );
  verb('purge', 'as admin: delete it and its files for good').option(
    '--confirm <id>',
    'its id once more',
  );
}
