import type { Command } from 'commander';
import { addVerb, lazily } from '../options.js';

export function addExportCommand(program: Command): void {
  addVerb(program, 'export', "write a finished benchmark's public boards as static files")
    .argument('<slug>', 'the benchmark')
    .argument('<dir>', 'an empty folder, or that of an earlier export')
    .action(lazily(() => import('./action.js')));
}
