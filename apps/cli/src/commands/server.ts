import type { Command } from 'commander';
import { lazily, reporting } from './options.js';

export function addServerCommands(program: Command): void {
  program
    .command('serve')
    .description('run API and worker, and the embedded database if none is configured')
    .option('--demo', 'add synthetic benchmarks, with entries')
    .action(async ({ demo }: { demo?: boolean }) =>
      (await import('../server/serve.js')).serve(['worker', 'api'], demo),
    );

  reporting(program.command('doctor'))
    .description("check an installation from the server's environment, and say what to mend")
    .option('--deep', 'also decrypt and verify every blob')
    .option('--worker', 'only check that a worker is alive on this host, for a container')
    .action(lazily(() => import('../doctor/doctor.js')));

  for (const [app, name] of [
    ['api', 'the API'],
    ['worker', 'a worker'],
  ] as const) {
    program
      .command(app)
      .description(`run ${name} alone, on the database at DATABASE_URL`)
      .action(async () => (await import('../server/serve.js')).serve([app]));
  }

  const keeping = (): Promise<typeof import('../verbs/backup.js')> => import('../verbs/backup.js');
  reporting(program.command('backup'))
    .description("with the server's environment: write database and blobs to one archive")
    .argument('<file>', 'a new file, such as site.tar')
    .option('--skip-lost-blobs', 'write it even if blobs are missing or damaged, and name them')
    .action(lazily(keeping, 'backup'));
  reporting(program.command('restore'))
    .description("with the server's environment: fill an empty site from a backup")
    .argument('<file>', 'the archive')
    .option('--check', 'only check the archive and the secret')
    .action(lazily(keeping, 'restore'));
}
