import type { Command } from 'commander';
import { addVerb, lazily } from '../options.js';

export function addAuditCommand(program: Command): void {
  addVerb(
    program,
    'audit',
    'look for test examples in the training data or a corpus, on this machine',
  )
    .requiredOption('--benchmark <dir>', 'the folder that holds benchmark.yaml')
    .option('--phase <name>', 'the phase, where there are several')
    .option('--task <name...>', 'only these tasks')
    .option('--corpus <path...>', 'files or folders of text or JSON Lines, gzipped or not')
    .option('--field <name>', "the key of a JSON record's text (default: text)")
    .option('--send <name>', "send the scan's flagged ids to the site, under this corpus name")
    .option('--flags <file>', 'write the flagged examples as a TSV, which `leaveOut:` takes')
    .option('--reasons <a,b>', 'which flags to write (default: exact,normalised,near,contaminated)')
    .action(lazily(() => import('./action.js')));
}
