import type { Command } from 'commander';
import { addVerb, lazily } from '../options.js';

export function addDoctorCommand(program: Command): void {
  addVerb(
    program,
    'doctor',
    "check an installation from the server's environment, and say what to mend",
  )
    .option('--deep', 'also decrypt and verify every blob')
    .option('--worker', 'only check that a worker is alive on this host, for a container')
    .action(lazily(() => import('./doctor.js')));
}
