import { Option, type Command } from 'commander';
import { addVerb, asking, lazily, paged, wholeNumber } from '../options.js';
import { addOrganisingCommands } from './organising-command.js';

const reading = (): Promise<typeof import('./read.js')> => import('./read.js');
const rules = (): Promise<typeof import('./rules.js')> => import('./rules.js');

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addBenchmarkCommands(program: Command): void {
  const benchmark = program.command('benchmark').description('manage benchmarks');

  paged(addVerb(benchmark, 'list', 'the benchmarks that you can see')).action(
    lazily(reading, 'list'),
  );

  addVerb(benchmark, 'show', "a benchmark's description, phases and deadlines")
    .argument('<slug>')
    .action(lazily(reading, 'show'));

  addVerb(benchmark, 'page', 'print one of its pages, such as the rules, in Markdown')
    .argument('<slug>')
    .argument('<name>', 'as `benchmark show` lists it')
    .action(lazily(reading, 'page'));

  addVerb(benchmark, 'download', 'save its public files and a sample submission')
    .argument('<slug>')
    .argument('[dir]', 'where to', '.')
    .option('--phase <name>', "the sample's phase")
    .addOption(
      new Option(
        '--for <tool>',
        'also write a task for this evaluation tool, whose log can be submitted',
      ).choices(['lm-eval', 'inspect']),
    )
    .action(lazily(() => import('./download.js'), 'download'));

  addVerb(
    benchmark,
    'init',
    'write a commented benchmark.yaml, or a whole benchmark from a labelled file',
  )
    .argument('[dir]', 'where to write it', '.')
    .option('--preset <name>', 'a known data set, such as glue-dev-8 or squad-2.0')
    .option('--from <path>', "a labelled file, or where to look for the preset's gold files")
    .option('--slug <slug>', 'the name in URLs and commands')
    .option('--title <title>')
    .option('--seeds <n>', 'runs that an entry must bring', wholeNumber)
    .addOption(new Option('--feedback <policy>').choices(['full', 'rounded', 'sealed', 'blind']))
    .option('--opens <instant>', 'such as 2027-03-01T00:00:00Z')
    .option('--closes <instant>')
    .option('--per-day <n>', 'scored submissions a day for each team', wholeNumber)
    .option('--label <column>', "the file's labels; repeat it for a 0/1 column of each", repeated)
    .option('--text <column>', 'a column that participants get; repeat it for each', repeated)
    .option('--id <column>', "the file's ids")
    .option('--no-id', 'number the rows')
    .option('--header', 'the first row names the columns')
    .option('--no-header', 'the first row is an example')
    .option('--type <type>', 'such as classification, regression or generation')
    .option('--class <name>', 'a class, which becomes public; repeat it for each', repeated)
    .option('--positive <class>', 'the class that f1, precision and recall score')
    .option('--metric <id>', 'the score')
    .option('--shuffle', 'give the rows new ids, in a secret order')
    .option('--no-shuffle', 'keep ids and order, even if they follow the labels')
    .option('--baseline', 'also write the predictions of a trivial system')
    .option('--dry-run', 'show the proposal, and write nothing')
    .action(lazily(() => import('./init.js')));

  addVerb(benchmark, 'import', 'turn a Codabench, CodaLab or EvalAI bundle into a benchmark folder')
    .argument('<bundle>', 'its zip or folder')
    .argument('<dir>', 'where to write the benchmark')
    .option('--slug <slug>', 'the name in URLs and commands; by default, from the title')
    .action(lazily(() => import('./import.js')));

  asking(addVerb(benchmark, 'push', 'create or update a benchmark, and wait for the import'))
    .argument('<dir>', 'the folder that holds benchmark.yaml')
    .option('--dry-run', 'list what would change, and change nothing')
    .option(
      '--based-on <revision>',
      'refuse if another push has come since; 0 for a new benchmark',
      wholeNumber,
    )
    .action(lazily(() => import('./push.js')));

  addVerb(
    benchmark,
    'push-log',
    "what a push's programs printed on their samples; each look is logged",
  )
    .argument('<id>', 'which the push gives')
    .action(lazily(() => import('./push.js'), 'log'));

  asking(
    addVerb(
      benchmark,
      'rules',
      'show or change who may take part, the rules for teams, and the terms',
    ),
  )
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
    addVerb(benchmark, role, description)
      .argument('<slug>')
      .option('--add <user>', 'an address or id')
      .option('--remove <user>')
      .action((slug: string, options: object) => lazily(rules, 'roles')(role, slug, options));
  }
  addOrganisingCommands(benchmark);

  paged(addVerb(program, 'terms', "read a benchmark's terms, or accept them"))
    .argument('<slug>')
    .addOption(
      new Option('--accept <version>', 'accept the version that you read').conflicts('list'),
    )
    .option('--list', 'as organiser: who has accepted')
    .action(lazily(rules, 'terms'));
}
