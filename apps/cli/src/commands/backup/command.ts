import type { Command } from 'commander';
import { addVerb, lazily } from '../options.js';

export function addBackupCommands(program: Command): void {
  const actions = (): Promise<typeof import('./actions.js')> => import('./actions.js');
  addVerb(
    program,
    'backup',
    "with the server's environment: write database and blobs to one archive",
  )
    .argument('<file>', 'a new file, such as site.tar')
    .option('--skip-lost-blobs', 'write it even if blobs are missing or damaged, and name them')
    .action(lazily(actions, 'backup'));
  addVerb(program, 'restore', "with the server's environment: fill an empty site from a backup")
    .argument('<file>', 'the archive')
    .option('--check', 'only check the archive and the secret')
    .action(lazily(actions, 'restore'));
}
