import { addScoreCommand } from './commands/score/command.js';
import { rootCommand, runCommand } from './root-command.js';

const program = rootCommand();
addScoreCommand(program);
await runCommand(program);
