import { Argument, type Command } from 'commander';
import { addVerb, lazily } from '../options.js';

const login = (): Promise<typeof import('./login.js')> => import('./login.js');
const actions = (): Promise<typeof import('./actions.js')> => import('./actions.js');

export function addAccountCommands(program: Command): void {
  addVerb(
    program,
    'login',
    'keep an API token on this machine. Secrets are asked for, or read from a pipe',
  )
    .option('--url <url>', 'the site (default: HOLDOUT_URL)')
    .option('--email <email>', 'sign in with a password; without it, give a token that you have')
    .action(lazily(login, 'login'));
  addVerb(program, 'logout', 'revoke and forget that token').action(lazily(login, 'logout'));

  const own = program.command('account').description('your own account');
  addVerb(own, 'show', 'who you are').action(lazily(actions, 'show'));
  addVerb(own, 'sign-up', 'ask for an account')
    .argument('<email>')
    .requiredOption('--name <name>', 'what the board calls you')
    .action(lazily(actions, 'signUp'));
  addVerb(own, 'reset', 'ask for a link to reset your password')
    .argument('<email>')
    .action(lazily(actions, 'reset'));
  addVerb(own, 'redeem', 'choose a password with an invitation or reset link')
    .argument('<link>')
    .action(lazily(actions, 'redeem'));
  addVerb(own, 'news', 'show or set whether the news of your benchmarks comes by mail')
    .addArgument(new Argument('[setting]').choices(['on', 'off']))
    .action(lazily(actions, 'newsByMail'));
  addVerb(own, 'password', 'change your password').action(lazily(actions, 'changePassword'));
  addVerb(own, 'identities', 'who may sign in as you by OpenID Connect').action(
    lazily(actions, 'identities'),
  );
  addVerb(own, 'unlink', 'end that, and sign in with your password').action(
    lazily(actions, 'unlink'),
  );
}
