import { Option, type Command } from 'commander';
import { addVerb, lazily } from '../options.js';

const actions = (): Promise<typeof import('./actions.js')> => import('./actions.js');

export function addWebhookCommands(program: Command): void {
  const webhooks = program.command('webhook').description('as admin: where events are posted');
  addVerb(webhooks, 'list', 'list them').action(lazily(actions, 'list'));
  addVerb(webhooks, 'add', 'add one, and print the secret that signs its deliveries')
    .argument('[url]', "leave out a secret one, such as Slack's, to type it or pipe it in")
    .option('--benchmark <slug>', 'only this one (default: every public benchmark)')
    .option(
      '--events <a,b>',
      'any of entry.scored, leader.changed, phase.revealed, phase.opened and phase.closed (default: all)',
    )
    .addOption(
      new Option(
        '--format <format>',
        "of the body (default: json, or slack for Slack's addresses)",
      ).choices(['json', 'slack']),
    )
    .action(lazily(actions, 'add'));
  addVerb(webhooks, 'test', 'send it a test, and say what came of it')
    .argument('<id>')
    .action(lazily(actions, 'test'));
  addVerb(webhooks, 'resend', 'send again all its events that were given up')
    .argument('<id>')
    .action(lazily(actions, 'resend'));
  addVerb(webhooks, 'remove', 'remove one, with its deliveries')
    .argument('<id>')
    .action(lazily(actions, 'remove'));
}
