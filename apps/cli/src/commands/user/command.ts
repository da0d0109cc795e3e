import { Option, type Command } from 'commander';
import { addVerb, lazily, paged } from '../options.js';

const actions = (): Promise<typeof import('./actions.js')> => import('./actions.js');
const roster = (): Promise<typeof import('./roster.js')> => import('./roster.js');

const LINKS = [
  '--links <file>',
  'save the links in a new CSV file, and do not print them',
] as const;

const CHANGES = [
  ['approve', 'let in someone who signed up', { status: 'active' }],
  ['suspend', 'shut a user out, ending their tokens and cookies', { status: 'suspended' }],
  ['reinstate', 'end a suspension', { status: 'active' }],
  ['promote', 'make a user an admin', { isAdmin: true }],
  ['demote', 'take that role away', { isAdmin: false }],
  ['allow-programs', 'let an organiser push scoring programs', { mayPushPrograms: true }],
  ['disallow-programs', 'take that permission away', { mayPushPrograms: false }],
] as const;

export function addUserCommands(program: Command): void {
  const user = program.command('user').description('manage users, as admin');
  const onOne = (name: string, description: string): Command =>
    addVerb(user, name, description).argument('<user>', 'an address or id');

  addVerb(user, 'create', 'create an approved user and print their API token')
    .argument('<email>')
    .requiredOption('--name <name>', 'what the board calls them')
    .action(lazily(actions, 'create'));
  addVerb(user, 'import', 'make users, teams and invitations from a roster')
    .argument('<file>', 'a table with the columns email, name and perhaps team')
    .option('--benchmark <slug>', 'the benchmark that the teams are for')
    .option(...LINKS)
    .action(lazily(roster, 'importRoster'));
  addVerb(user, 'reinvite', 'replace the invitations of those on a roster who have not used theirs')
    .argument('<file>', 'the roster, or some of its rows')
    .option('--hand-over', 'give you the links, even if the site sends mail')
    .option(...LINKS)
    .action(lazily(roster, 'reinvite'));
  paged(addVerb(user, 'list', 'list the users'))
    .option('--search <text>', 'part of a name or an address')
    .addOption(new Option('--only <kind>').choices(['admins', 'organisers', 'unused']))
    .addOption(
      new Option('--status <status>').choices(['pending', 'active', 'suspended', 'erased']),
    )
    .action(lazily(actions, 'list'));
  for (const [name, description, change] of CHANGES) {
    onOne(name, description).action((who: string, options: object) =>
      lazily(actions, 'change')(who, change, options),
    );
  }
  onOne('link', 'send a link with which a user sets a password')
    .option('--hand-over', 'print it, even if the site sends mail')
    .action(lazily(actions, 'link'));
  onOne('erase', "remove a user's name, address and access for good, and keep their entries")
    .requiredOption('--yes', 'confirm it')
    .action(lazily(actions, 'erase'));
  addVerb(
    user,
    'recover',
    'on the server, with its environment: make a user an active admin and print a token',
  )
    .argument('[email]', 'an existing user', 'admin@localhost')
    .action(lazily(() => import('./recover.js')));
}
