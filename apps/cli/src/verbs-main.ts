import { program } from './program.js';
import { runCommand } from './root-command.js';

await runCommand(program);
