import type { Command } from 'commander';
import { lazily, paged, reporting, wholeNumber } from './options.js';

const verbs = (): Promise<typeof import('../verbs/team.js')> => import('../verbs/team.js');

export function addTeamCommands(program: Command): void {
  const team = program.command('team').description('teams in a benchmark');
  const verb = (name: keyof Awaited<ReturnType<typeof verbs>>, description: string): Command =>
    reporting(team.command(name))
      .description(description)
      .argument('<slug>', 'the benchmark')
      .action(lazily(verbs, name));

  verb('show', 'your team');
  verb('set', 'name your team, or give it an alias')
    .option('--name <name>')
    .option('--alias <alias>', 'what the public sees in place of the name')
    .option('--no-alias');
  verb('invite', 'make a code with which others join');
  verb('join', 'join a team; if you were alone, your entries come along').argument('<code>');
  verb('leave', 'leave your team, which keeps its entries');
  paged(verb('list', 'as organiser: all teams'));
  verb('merge', 'as organiser: merge a team into another')
    .argument('<team-id>')
    .argument('<into-id>');
  verb('extend', 'as organiser: set what one team gets beyond the others')
    .argument('<team-id>')
    .option('--phase <name>', 'where there are several')
    .option('--extra-quota <n>', 'added to each limit', wholeNumber)
    .option('--closes <time>', 'a later deadline, such as 2027-03-17T12:00:00Z');
  verb('remove', 'as organiser: take a member out of a team')
    .argument('<team-id>')
    .argument('<user-id>');
}
