import { run } from './commands/score/action.js';
import { addScoreCommand } from './commands/score/command.js';
import { rootCommand, runCommand } from './root-command.js';
import { optimiseQuickly } from './v8-settings.js';

optimiseQuickly();
const program = rootCommand();
// A lazy import would keep esbuild from leaving out what the action does not use.
addScoreCommand(program).action(run);
void runCommand(program);
