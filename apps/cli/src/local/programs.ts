/** Runs a benchmark's scoring programs on this machine. */
import { type PhaseDefinition, type ProgramLog, usesPrograms } from '@holdout/benchmark';
import { printable } from '@holdout/formats';
import type { Runner } from '@holdout/sandbox';
import { CliError, progress } from '../terminal/output.js';

/** Nothing for a phase without programs, which is spared loading the sandbox. */
export async function localRunner(
  { tasks }: PhaseDefinition,
  isConfined: boolean,
): Promise<Runner | undefined> {
  if (!usesPrograms(tasks)) return undefined;
  const { DEFAULT_SANDBOX, parseEnvironments, sandboxed, SandboxError, unsandboxed } =
    await import('@holdout/sandbox');
  let environments: Record<string, string>;
  try {
    environments = parseEnvironments(process.env.HOLDOUT_ENVIRONMENTS);
  } catch (error) {
    throw new CliError('bad-setting', `HOLDOUT_ENVIRONMENTS: ${(error as Error).message}.`);
  }
  const runner = (isConfined ? sandboxed : unsandboxed)({ ...DEFAULT_SANDBOX, environments });
  return (run) =>
    runner(run).catch((error: unknown) => {
      throw error instanceof SandboxError ? new CliError(error.code, error.message) : error;
    });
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
