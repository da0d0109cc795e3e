import { TABLE_FORMATS } from '@holdout/formats';
import { Option, type Command } from 'commander';
import { addVerb, DETAILS, onSomeTracks, PATHS, runningPrograms, withBasis } from '../options.js';

/** The caller adds the action, since `score-main.ts` must not load it lazily. */
export function addScoreCommand(program: Command): Command {
  const verb = addVerb(program, 'score', 'score predictions on this machine, with no server');
  return withBasis(runningPrograms(onSomeTracks(verb)))
    .argument('<path...>', PATHS)
    .requiredOption('--benchmark <dir>', 'the folder that holds benchmark.yaml')
    .option('--details', DETAILS)
    .addOption(
      new Option('--format <format>', "print the row for a paper's table")
        .choices(TABLE_FORMATS)
        .conflicts(['json', 'allTracks']),
    )
    .option('--name <name>', 'what that row calls the model');
}
