import { Option, type Command } from 'commander';
import { lazily, paged, reporting, wholeNumber } from './options.js';

const reading = (): Promise<typeof import('../verbs/benchmark.js')> =>
  import('../verbs/benchmark.js');
const rules = (): Promise<typeof import('../verbs/rules.js')> => import('../verbs/rules.js');

/** Returns the group `benchmark`. */
export function addBenchmarkCommands(program: Command): Command {
  const benchmark = program.command('benchmark').description('manage benchmarks');

  paged(reporting(benchmark.command('list')))
    .description('the benchmarks that you can see')
    .action(lazily(reading, 'list'));

  reporting(benchmark.command('show'))
    .description("a benchmark's description, phases and deadlines")
    .argument('<slug>')
    .action(lazily(reading, 'show'));

  reporting(benchmark.command('download'))
    .description('save its public files and a sample submission')
    .argument('<slug>')
    .argument('[dir]', 'where to', '.')
    .option('--phase <name>', "the sample's phase")
    .action(lazily(reading, 'download'));

  reporting(benchmark.command('init'))
    .description('write a commented benchmark.yaml')
    .argument('[dir]', 'where to write it', '.')
    .option('--preset <name>', 'a known data set, such as glue-dev-8 or squad-2.0')
    .option('--from <dir>', "where to look for the preset's gold files")
    .option('--slug <slug>', 'the name in URLs and commands')
    .option('--title <title>')
    .option('--seeds <n>', 'runs that an entry must bring', wholeNumber)
    .action(lazily(() => import('../verbs/benchmark-init.js')));

  reporting(benchmark.command('push'))
    .description('create or update a benchmark, and wait for the import')
    .argument('<dir>', 'the folder that holds benchmark.yaml')
    .action(lazily(() => import('../verbs/benchmark-push.js')));

  reporting(benchmark.command('rules'))
    .description('show or change who may take part, the rules for teams, and the terms')
    .argument('<slug>')
    .addOption(new Option('--status <status>').choices(['draft', 'published', 'archived']))
    .addOption(new Option('--visibility <who>').choices(['public', 'invitation']))
    .option('--max-team-size <n>', 'a number, or none', (text) =>
      text === 'none' ? text : wholeNumber(text),
    )
    .addOption(
      new Option('--lock-teams', 'nobody may join or leave a team').conflicts('unlockTeams'),
    )
    .option('--unlock-teams')
    .option('--terms <file>', 'a text that each person must accept before submitting')
    .option('--no-terms')
    .action(lazily(rules, 'change'));

  for (const [role, description] of [
    ['organisers', "list a benchmark's organisers, or as admin add or remove one"],
    ['participants', 'list those who are invited, or add or remove one'],
  ] as const) {
    reporting(benchmark.command(role))
      .description(description)
      .argument('<slug>')
      .option('--add <user>', 'an address or id')
      .option('--remove <user>')
      .action((slug: string, options: object) => lazily(rules, 'roles')(role, slug, options));
  }

  paged(reporting(program.command('terms')))
    .description("read a benchmark's terms, or accept them")
    .argument('<slug>')
    .addOption(
      new Option('--accept <version>', 'accept the version that you read').conflicts('list'),
    )
    .option('--list', 'as organiser: who has accepted')
    .action(lazily(rules, 'terms'));

  paged(reporting(program.command('audit-log')))
    .description('what admins and organisers did, newest first')
    .argument('[slug]', 'in this benchmark only')
    .action(lazily(() => import('../verbs/audit-log.js')));
  return benchmark;
}
