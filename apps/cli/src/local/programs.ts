/** Runs a benchmark's scoring programs on this machine. */
import { type PhaseDefinition, type ProgramLog, usesPrograms } from '@holdout/benchmark';
import { printable } from '@holdout/formats';
import {
  DEFAULT_SANDBOX,
  parseEnvironments,
  type Runner,
  sandboxed,
  SandboxError,
  unsandboxed,
} from '@holdout/sandbox';
import { CliError, progress } from '../terminal/output.js';

/** Nothing for a phase without programs. */
export function localRunner({ tasks }: PhaseDefinition, isConfined: boolean): Runner | undefined {
  if (!usesPrograms(tasks)) return undefined;
  const settings = { ...DEFAULT_SANDBOX, environments: environments() };
  const runner = (isConfined ? sandboxed : unsandboxed)(settings);
  return (run) =>
    runner(run).catch((error: unknown) => {
      throw error instanceof SandboxError ? new CliError(error.code, error.message) : error;
    });
}

function environments(): Record<string, string> {
  try {
    return parseEnvironments(process.env.HOLDOUT_ENVIRONMENTS);
  } catch (error) {
    throw new CliError('bad-setting', `HOLDOUT_ENVIRONMENTS: ${(error as Error).message}.`);
  }
}

/** On standard error, so that a table or JSON stays clean. */
export function printLogs(logs: ProgramLog[]): void {
  for (const { task, seed, rows, stdout, stderr, error = 'The program gave its scores.' } of logs) {
    const printed = [stdout, stderr].flatMap((text) =>
      text.trim() ? text.trimEnd().split('\n') : [],
    );
    const lines = [
      `${task}, seed ${seed}, on ${rows}: ${error}`,
      ...printed.map((line) => `  | ${line}`),
    ];
    progress(lines.map(printable).join('\n'));
  }
}
