import type { Command } from 'commander';
import { lazily, reporting, wholeNumber } from './options.js';

const login = (): Promise<typeof import('../verbs/login.js')> => import('../verbs/login.js');
const account = (): Promise<typeof import('../verbs/account.js')> => import('../verbs/account.js');
const token = (): Promise<typeof import('../verbs/token.js')> => import('../verbs/token.js');

export function addAccountCommands(program: Command): void {
  reporting(program.command('login'))
    .description('keep an API token on this machine. Secrets are asked for, or read from a pipe')
    .option('--url <url>', 'the site (default: HOLDOUT_URL)')
    .option('--email <email>', 'sign in with a password; without it, give a token that you have')
    .action(lazily(login, 'login'));
  reporting(program.command('logout'))
    .description('revoke and forget that token')
    .action(lazily(login, 'logout'));

  const own = program.command('account').description('your own account');
  reporting(own.command('show')).description('who you are').action(lazily(account, 'show'));
  reporting(own.command('sign-up'))
    .description('ask for an account')
    .argument('<email>')
    .requiredOption('--name <name>', 'what the board calls you')
    .action(lazily(account, 'signUp'));
  reporting(own.command('reset'))
    .description('ask for a link to reset your password')
    .argument('<email>')
    .action(lazily(account, 'reset'));
  reporting(own.command('redeem'))
    .description('choose a password with an invitation or reset link')
    .argument('<link>')
    .action(lazily(account, 'redeem'));
  reporting(own.command('password'))
    .description('change your password')
    .action(lazily(account, 'changePassword'));

  const tokens = program.command('token').description('your API tokens');
  reporting(tokens.command('list')).description('list them').action(lazily(token, 'list'));
  reporting(tokens.command('create'))
    .description('make one, and print it')
    .argument('<name>', 'what it is for')
    .option('--days <n>', 'until it expires (default: 365)', wholeNumber)
    .action(lazily(token, 'create'));
  reporting(tokens.command('revoke'))
    .description('end one')
    .argument('<id>')
    .action(lazily(token, 'revoke'));
}
