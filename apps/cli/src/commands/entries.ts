import { Option, type Command } from 'commander';
import { lazily, looking, onOneBoard, paged, reporting } from './options.js';

const verbs = (): Promise<typeof import('../verbs/entry.js')> => import('../verbs/entry.js');

export function addEntryCommands(program: Command): void {
  const entry = program.command('entry').description('submissions, after they are sent');
  const verb = (name: keyof Awaited<ReturnType<typeof verbs>>, description: string): Command =>
    reporting(entry.command(name))
      .description(description)
      .argument('<id>')
      .action(lazily(verbs, name));

  paged(onOneBoard(entry.command('list')))
    .description("your team's submissions, or as organiser everyone's")
    .argument('<slug>')
    .action(lazily(verbs, 'list'));
  looking(verb('show', 'its status and result')).option('--details', "show each task's breakdown");
  verb('set', 'change how it is shown, or choose it as the final one')
    .option('--name <name>')
    .option('--description <text>')
    .addOption(new Option('--private', 'take it off the board').conflicts('public'))
    .option('--public')
    .option('--anonymous', 'hide the team')
    .option('--no-anonymous')
    .option('--anonymous-until <time>')
    .option('--final', 'make it the entry that counts')
    .option('--no-final');
  verb('withdraw', 'take it off the board for good').requiredOption('--yes', 'confirm it');
  verb('disqualify', 'as organiser: take it off the board').requiredOption(
    '--reason <text>',
    'which its team sees',
  );
  verb('reinstate', 'as organiser: undo that');
  verb('purge', 'as admin: delete it and its files for good').option(
    '--confirm <id>',
    'its id once more',
  );
}
