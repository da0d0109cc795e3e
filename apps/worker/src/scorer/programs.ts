import type { Config } from '@holdout/backend';
import type { ProgramOptions } from '@holdout/benchmark';
import { sandboxed } from '@holdout/sandbox';

export type ProgramSettings = Pick<Config, 'sandbox' | 'programSeconds'>;

export interface Programs extends ProgramSettings {
  onWaiting: (waitsForProgram: boolean) => void;
}

/**
 * How to run the programs of a job that needs these environments. This worker's others are left out:
 * an image that got the default environment at the push must get it on every worker.
 */
export function programOptions(
  { sandbox, programSeconds, onWaiting }: Programs,
  needed: string[],
): ProgramOptions {
  if (!sandbox || needed.length === 0) return {};
  const environments = Object.fromEntries(
    Object.entries(sandbox.environments).filter(([name]) => needed.includes(name)),
  );
  const runInSandbox = sandboxed({ ...sandbox, environments });
  return {
    runner: (run) => {
      onWaiting(true);
      return runInSandbox(run).finally(() => onWaiting(false));
    },
    programMilliseconds: programSeconds * 1000,
  };
}
