import type { Command } from 'commander';
import { addVerb, lazily, onSomeTracks, PATHS } from '../options.js';

export function addValidateCommand(program: Command): void {
  onSomeTracks(
    addVerb(
      program,
      'validate',
      "check predictions on this machine against a benchmark's public manifest",
    ),
  )
    .argument('<slug>', 'the benchmark')
    .argument('<path...>', PATHS)
    .action(lazily(() => import('./action.js')));
}
