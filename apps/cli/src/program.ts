import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { addAccountCommands } from './commands/account/command.js';
import { addAuditLogCommand } from './commands/audit-log/command.js';
import { addAuditCommand } from './commands/audit/command.js';
import { addBackupCommands } from './commands/backup/command.js';
import { addBenchmarkCommands } from './commands/benchmark/command.js';
import { addBoardCommand } from './commands/board/command.js';
import { addCompareCommand } from './commands/compare/command.js';
import { addDeliveryCommands } from './commands/delivery/command.js';
import { addDoctorCommand } from './commands/doctor/command.js';
import { addEntryCommands } from './commands/entry/command.js';
import { addExportCommand } from './commands/export/command.js';
import { addNewsCommands } from './commands/news/command.js';
import { addScoreCommand } from './commands/score/command.js';
import { addServeCommand, addSingleAppCommands } from './commands/serve/command.js';
import { addSubmitCommand } from './commands/submit/command.js';
import { addTableCommand } from './commands/table/command.js';
import { addTeamCommands } from './commands/team/command.js';
import { addTokenCommands } from './commands/token/command.js';
import { addUserCommands } from './commands/user/command.js';
import { addValidateCommand } from './commands/validate/command.js';
import { addWebhookCommands } from './commands/webhook/command.js';

export const program = new Command('holdout')
  .description('A leaderboard for NLP benchmarks with hidden labels.')
  .version(manifest.version)
  // This lets a subcommand have a --version flag of its own.
  .enablePositionalOptions()
  .exitOverride()
  .showHelpAfterError('Add --help for usage.')
  .addHelpText(
    'after',
    '\nVerbs that use a server read HOLDOUT_URL and HOLDOUT_TOKEN, or else what `login` kept.',
  );

// `--help` lists the commands in this order.
addSubmitCommand(program.commandsGroup('Scores:'));
addExportCommand(program);
addValidateCommand(program);
addBoardCommand(program);
addCompareCommand(program);
addTableCommand(program);
addScoreCommand(program);
addEntryCommands(program);
addAccountCommands(program.commandsGroup('People:'));
addTokenCommands(program);
addTeamCommands(program);
addUserCommands(program);
addBenchmarkCommands(program.commandsGroup('Benchmarks:'));
addNewsCommands(program);
addAuditLogCommand(program);
addAuditCommand(program);
addServeCommand(program.commandsGroup('The server:'));
addDoctorCommand(program);
addSingleAppCommands(program);
addBackupCommands(program);
addWebhookCommands(program);
addDeliveryCommands(program);
