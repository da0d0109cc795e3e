import type { Command } from 'commander';
import { addVerb, lazily, wholeNumber } from '../options.js';

const actions = (): Promise<typeof import('./actions.js')> => import('./actions.js');

export function addTokenCommands(program: Command): void {
  const tokens = program.command('token').description('your API tokens');
  addVerb(tokens, 'list', 'list them').action(lazily(actions, 'list'));
  addVerb(tokens, 'create', 'make one, and print it')
    .argument('<name>', 'what it is for')
    .option('--days <n>', 'until it expires (default: 365)', wholeNumber)
    .action(lazily(actions, 'create'));
  addVerb(tokens, 'revoke', 'end one').argument('<id>').action(lazily(actions, 'revoke'));
}
