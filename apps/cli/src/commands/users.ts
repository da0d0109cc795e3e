import { Option, type Command } from 'commander';
import { lazily, paged, reporting } from './options.js';

const verbs = (): Promise<typeof import('../verbs/user.js')> => import('../verbs/user.js');

const CHANGES = [
  ['approve', 'let in someone who signed up', { status: 'active' }],
  ['suspend', 'shut a user out, ending their tokens and cookies', { status: 'suspended' }],
  ['reinstate', 'end a suspension', { status: 'active' }],
  ['promote', 'make a user an admin', { isAdmin: true }],
  ['demote', 'take that role away', { isAdmin: false }],
] as const;

export function addUserCommands(program: Command): void {
  const user = program.command('user').description('manage users, as admin');
  const onOne = (name: string): Command =>
    reporting(user.command(name)).argument('<user>', 'an address or id');

  reporting(user.command('create'))
    .description('create an approved user and print their API token')
    .argument('<email>')
    .requiredOption('--name <name>', 'what the board calls them')
    .action(lazily(verbs, 'create'));
  reporting(user.command('import'))
    .description('make users, teams and invitations from a roster')
    .argument('<file>', 'a table with the columns email, name and perhaps team')
    .option('--benchmark <slug>', 'the benchmark that the teams are for')
    .action(lazily(verbs, 'importRoster'));
  paged(reporting(user.command('list')))
    .description('list the users')
    .addOption(
      new Option('--status <status>').choices(['pending', 'active', 'suspended', 'erased']),
    )
    .action(lazily(verbs, 'list'));
  for (const [name, description, change] of CHANGES) {
    onOne(name)
      .description(description)
      .action((who: string, options: object) => lazily(verbs, 'change')(who, change, options));
  }
  onOne('link')
    .description('send a link with which a user sets a password')
    .option('--hand-over', 'print it, even if the site sends mail')
    .action(lazily(verbs, 'link'));
  onOne('erase')
    .description("remove a user's name, address and access for good, and keep their entries")
    .requiredOption('--yes', 'confirm it')
    .action(lazily(verbs, 'erase'));
  reporting(user.command('recover'))
    .description(
      'on the server, with its environment: make a user an active admin and print a token',
    )
    .argument('[email]', 'an existing user', 'admin@localhost')
    .action(lazily(() => import('../server/recover.js')));
}
