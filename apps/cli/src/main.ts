#!/usr/bin/env node
import { CommanderError } from 'commander';
import { reportFailure } from './output.js';
import { program } from './program.js';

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
