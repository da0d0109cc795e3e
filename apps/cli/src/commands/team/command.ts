import { Option, type Command } from 'commander';
import { addVerb, asking, lazily, paged, wholeNumber } from '../options.js';

const actions = (): Promise<typeof import('./actions.js')> => import('./actions.js');

export function addTeamCommands(program: Command): void {
  const team = program.command('team').description('teams in a benchmark');
  const verb = (name: keyof Awaited<ReturnType<typeof actions>>, description: string): Command =>
    addVerb(team, name, description)
      .argument('<slug>', 'the benchmark')
      .action(lazily(actions, name));

  verb('show', 'your team');
  asking(verb('set', 'name your team, or give it an alias'))
    .option('--name <name>')
    .option('--alias <alias>', 'what the public sees in place of the name')
    .option('--no-alias');
  verb('invite', 'make a code with which others join');
  asking(verb('join', 'join a team; if you were alone, your entries come along')).argument(
    '<code>',
  );
  verb('leave', 'leave your team, which keeps its entries');
  paged(verb('list', 'as organiser: all teams'))
    .option('--search <text>', "part of a team's name or alias, or of a member's name or address")
    .addOption(
      new Option('--with <what>', 'only the teams that have this').choices([
        'submissions',
        'no-submissions',
        'grants',
        'no-members',
      ]),
    );
  asking(verb('merge', 'as organiser: merge a team into another'))
    .argument('<team-id>')
    .argument('<into-id>');
  asking(verb('extend', 'as organiser: set what one team gets beyond the others'))
    .argument('<team-id>')
    .option('--phase <name>', 'where there are several')
    .option('--extra-quota <n>', 'added to each limit; 0 takes it back', wholeNumber)
    .option('--closes <time>', 'a later deadline, such as 2027-03-17T12:00:00Z')
    .option('--no-closes', 'end its extension');
  verb('remove', 'as organiser: take a member out of a team')
    .argument('<team-id>')
    .argument('<user-id>');
}
