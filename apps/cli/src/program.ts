import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { addAccountCommands } from './commands/accounts.js';
import { addBenchmarkCommands } from './commands/benchmarks.js';
import { addEntryCommands } from './commands/entries.js';
import { addLeakageCommands } from './commands/leakage.js';
import { addOrganisingCommands } from './commands/organising.js';
import { addScoringCommands } from './commands/scoring.js';
import { addServerCommands } from './commands/server.js';
import { addTeamCommands } from './commands/teams.js';
import { addUserCommands } from './commands/users.js';

export const program = new Command('holdout')
  .description('A leaderboard for NLP benchmarks with hidden labels.')
  .version(manifest.version)
  // So that a verb may have a --version of its own.
  .enablePositionalOptions()
  .exitOverride()
  .showHelpAfterError('Add --help for usage.')
  .addHelpText(
    'after',
    '\nVerbs that use a server read HOLDOUT_URL and HOLDOUT_TOKEN, or else what `login` kept.',
  );

addScoringCommands(program.commandsGroup('Scores:'));
addEntryCommands(program);
addAccountCommands(program.commandsGroup('People:'));
addTeamCommands(program);
addUserCommands(program);
addOrganisingCommands(addBenchmarkCommands(program.commandsGroup('Benchmarks:')));
addLeakageCommands(program);
addServerCommands(program.commandsGroup('The server:'));
