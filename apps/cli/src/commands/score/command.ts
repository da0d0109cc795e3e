import { TABLE_FORMATS } from '@holdout/formats';
import { Option, type Command } from 'commander';
import {
  addVerb,
  DETAILS,
  lazily,
  onSomeTracks,
  PATHS,
  runningPrograms,
  withBasis,
} from '../options.js';

export function addScoreCommand(program: Command): void {
  const verb = addVerb(program, 'score', 'score predictions on this machine, with no server');
  withBasis(runningPrograms(onSomeTracks(verb)))
    .argument('<path...>', PATHS)
    .requiredOption('--benchmark <dir>', 'the folder that holds benchmark.yaml')
    .option('--details', DETAILS)
    .addOption(
      new Option('--format <format>', "print the row for a paper's table")
        .choices(TABLE_FORMATS)
        .conflicts(['json', 'allTracks']),
    )
    .option('--name <name>', 'what that row calls the model')
    .action(lazily(() => import('./action.js')));
}
