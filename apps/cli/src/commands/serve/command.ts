import type { Command } from 'commander';

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('run API and worker, and the embedded database if none is configured')
    .option('--demo', 'add synthetic benchmarks, with entries')
    .action(async ({ demo }: { demo?: boolean }) =>
      (await import('./serve.js')).serve(['worker', 'api'], demo),
    );
}

export function addSingleAppCommands(program: Command): void {
  for (const [app, name] of [
    ['api', 'the API'],
    ['worker', 'a worker'],
  ] as const) {
    program
      .command(app)
      .description(`run ${name} alone, on the database at DATABASE_URL`)
      .action(async () => (await import('./serve.js')).serve([app]));
  }
}
