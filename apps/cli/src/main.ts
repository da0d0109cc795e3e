#!/usr/bin/env node
import { CommanderError } from 'commander';
import { program } from './program.js';
import { reportFailure } from './terminal/output.js';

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
