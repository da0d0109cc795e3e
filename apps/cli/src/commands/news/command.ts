import { Option, type Command } from 'commander';
import { addVerb, lazily, paged } from '../options.js';

const actions = (): Promise<typeof import('./actions.js')> => import('./actions.js');

const withText = (command: Command): Command =>
  command
    .addOption(new Option('--text <markdown>', 'what it says').conflicts('file'))
    .option('--file <path>', 'or a Markdown file that holds it');

export function addNewsCommands(program: Command): void {
  const news = program.command('news').description("a benchmark's announcements and other news");

  paged(addVerb(news, 'list', 'the news, newest first'))
    .argument('<slug>')
    .action(lazily(actions, 'list'));

  withText(addVerb(news, 'post', 'as organiser: post an announcement, and mail it to participants'))
    .argument('<slug>')
    .requiredOption('--title <title>')
    .action(lazily(actions, 'post'));

  withText(addVerb(news, 'edit', 'correct an announcement, without mailing it again'))
    .argument('<slug>')
    .argument('<id>', 'as `news list` gives it')
    .option('--title <title>')
    .action(lazily(actions, 'edit'));

  addVerb(news, 'remove', 'remove an announcement')
    .argument('<slug>')
    .argument('<id>', 'as `news list` gives it')
    .action(lazily(actions, 'remove'));
}
