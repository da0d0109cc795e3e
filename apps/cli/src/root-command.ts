import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { reportFailure } from './terminal/output.js';

/** `holdout`, before any verb is added. */
export function rootCommand(): Command {
  return (
    new Command('holdout')
      .description('A leaderboard for NLP benchmarks with hidden labels.')
      .version(manifest.version)
      // This lets a subcommand have a --version flag of its own.
      .enablePositionalOptions()
      .exitOverride()
      .showHelpAfterError('Add --help for usage.')
      .addHelpText(
        'after',
        '\nVerbs that use a server read HOLDOUT_URL and HOLDOUT_TOKEN, or else what `login` kept.',
      )
  );
}

/** Does what the command line says, and reports a failure. */
export async function runCommand(program: Command): Promise<void> {
  // A reader such as `head` may close the pipe before we have finished.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError && error.exitCode === 0)) {
      reportFailure(error, process.argv.includes('--json'));
    }
  }
}
