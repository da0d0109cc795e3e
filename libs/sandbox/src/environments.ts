import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { type ProgramRun, SandboxError } from './run.js';
import type { SandboxSettings } from './settings.js';

/** Python, and libraries under it, behave the same in every run, and start no thread for each core. */
export const COMMON_VARIABLES = {
  PYTHONHASHSEED: '0',
  PYTHONUNBUFFERED: '1',
  PYTHONUTF8: '1',
  MPLBACKEND: 'Agg',
  OMP_NUM_THREADS: '1',
  OPENBLAS_NUM_THREADS: '1',
  MKL_NUM_THREADS: '1',
  NUMEXPR_NUM_THREADS: '1',
  LOKY_MAX_CPU_COUNT: '4',
};

export const interpretersOf = (folder: string): string[] =>
  ['python3', 'python']
    .map((name) => join(folder, 'bin', name))
    .filter((path) => lstatSync(path, { throwIfNoEntry: false }));

/** The folder of the run's environment, or undefined for the system's. */
export function environmentOf(
  { environments }: SandboxSettings,
  { environment, image }: ProgramRun,
): string | undefined {
  const isKnown = (name: string): boolean => Object.hasOwn(environments, name);
  if (environment !== undefined && !isKnown(environment)) {
    throw new SandboxError(
      'unknown-environment',
      `There is no environment named "${environment}". Add ${environment}=/path/to/a/conda/or/venv/folder to HOLDOUT_ENVIRONMENTS.`,
    );
  }
  const name = environment ?? image;
  if (name === undefined || !isKnown(name)) return undefined;

  const folder = environments[name];
  const bin = join(folder, 'bin');
  // With a broken link, the shell would pass on to the system's Python in silence.
  const missing = existsSync(bin) ? interpretersOf(folder).find((path) => !existsSync(path)) : bin;
  if (missing) {
    throw new SandboxError(
      'unknown-environment',
      `The environment "${name}" cannot be used: ${missing} is missing or out of reach. Make the environment again, or correct HOLDOUT_ENVIRONMENTS.`,
    );
  }
  return folder;
}
