import type { Command } from 'commander';
import { addVerb, DETAILS, fieldOption, lazily, onSomeTracks, PATHS } from '../options.js';

export function addSubmitCommand(program: Command): void {
  onSomeTracks(addVerb(program, 'submit', 'upload predictions and wait for the score'))
    .argument('<slug>', 'the benchmark')
    .argument('<path...>', PATHS)
    .requiredOption('--name <name>', 'what the board calls this entry')
    .option('--private', 'keep the entry off the board')
    .option('--description <text>')
    .option('--anonymous', 'hide the team until you undo it')
    .option('--anonymous-until <time>', 'hide the team until then')
    .option('--baseline', 'as organiser: a point of reference, outside quota and deadlines')
    .option('--no-wait', 'return once the server has the upload')
    .option('--details', DETAILS)
    .optionsGroup('What the entry declares:')
    .addOption(fieldOption("answer one of the benchmark's own fields; repeat it for each"))
    .option('--parameters <n>', 'such as 110M or 1.1e8')
    .option('--pretraining-tokens <n>')
    .option('--steps <n>', 'of training')
    .option('--flops <n>', 'of training')
    .option('--training-cutoff <date>', 'of the latest training data, such as 2026-03')
    .option('--paper-url <url>')
    .option('--code-url <url>')
    .option('--preprocessing-on-train-only <true|false>', 'fitted on training data alone')
    .option('--test-set-guided-choices <true|false>', 'the test set guided any choice')
    .action(lazily(() => import('./action.js')));
}
