import { Option, type Command } from 'commander';
import { addVerb, asking, lazily, onOneBoard, wholeNumber } from '../options.js';

const actions = (): Promise<typeof import('./organising.js')> => import('./organising.js');
const versions = (): Promise<typeof import('./versions.js')> => import('./versions.js');
const leakage = (): Promise<typeof import('./leakage.js')> => import('./leakage.js');

export function addOrganisingCommands(benchmark: Command): void {
  const onPhase = (name: string, description: string): Command =>
    addVerb(benchmark, name, description)
      .argument('<slug>')
      .option('--phase <name>', 'where there are several');

  asking(onPhase('reveal', 'release the sealed results now, and wait until the board shows them'))
    .addOption(
      new Option('--entries <which>', 'default: as the definition says').choices(['final', 'all']),
    )
    .action(lazily(actions, 'reveal'));
  onPhase('versions', "a test set's versions, and how far rescoring is").action(
    lazily(versions, 'list'),
  );
  onOneBoard(
    addVerb(benchmark, 'preview', 'wait for the rescoring, and show what a switch would change'),
  )
    .argument('<slug>')
    .argument('<version>', '', wholeNumber)
    .addOption(
      new Option('--sealed', 'by the sealed scores; the audit log records it').preset('true'),
    )
    .action(lazily(versions, 'preview'));
  asking(onPhase('switch', 'wait for the rescoring, and make a version the live one'))
    .argument('<version>', '', wholeNumber)
    .action(lazily(versions, 'makeLive'));
  onPhase('leakage', "the counts of the site's leakage audit")
    .option('--version <n>', 'default: the live one', wholeNumber)
    .option('--run', 'audit again, and wait')
    .option('--publish', 'show the counts in public')
    .option('--no-publish', 'hide them again')
    .action(lazily(leakage, 'show'));
  onPhase('clean', 'make a version without the flagged examples, to preview or switch to')
    .option('--version <n>', 'default: the live one', wholeNumber)
    .option('--reasons <a,b>', 'which flags count (default: exact,normalised,near,contaminated)')
    .action(lazily(leakage, 'clean'));
  addVerb(benchmark, 'export', 'save results.csv, with sealed scores too, and predictions.zip')
    .argument('<slug>')
    .argument('[dir]', 'where to', '.')
    .action(lazily(actions, 'exportRecords'));
  onPhase('purge', 'as admin: delete a benchmark, or one version of a test set, for good')
    .option('--version <n>', 'only this version', wholeNumber)
    .option('--confirm <name>', 'the slug or the version once more')
    .action(lazily(actions, 'purge'));
}
