import { Option, type Command } from 'commander';
import { addVerb, lazily, paged } from '../options.js';

const actions = (): Promise<typeof import('./actions.js')> => import('./actions.js');

export function addDeliveryCommands(program: Command): void {
  const deliveries = program
    .command('delivery')
    .description('as admin: the log of mail and webhooks');
  paged(addVerb(deliveries, 'list', 'list them, newest first'))
    .addOption(new Option('--channel <which>', 'only these').choices(['mail', 'webhook']))
    .addOption(
      new Option('--status <status>', 'only these; a failed one was given up').choices([
        'waiting',
        'sending',
        'delivered',
        'failed',
        'skipped',
      ]),
    )
    .option('--webhook <id>', 'only those to this webhook')
    .action(lazily(actions, 'list'));
  addVerb(deliveries, 'resend', 'send again one that was given up')
    .argument('<id>')
    .action(lazily(actions, 'resend'));
}
