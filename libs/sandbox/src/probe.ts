import { SandboxError } from './run.js';
import { sandboxed } from './sandboxed.js';
import type { SandboxSettings } from './settings.js';

export interface SandboxProbe {
  usable: boolean;
  /** The cause and the remedy, if the sandbox or one of the environments does not work. */
  problem?: string;
  /** The names of the environments that work. */
  environments: string[];
}

const PROBE_SECONDS = 30;

/** Starts Python in the sandbox, first the system's and then that of each environment. */
export async function probeSandbox(settings: SandboxSettings): Promise<SandboxProbe> {
  const problem = await problemWith(settings);
  if (problem) return { usable: false, problem, environments: [] };

  const environments: string[] = [];
  const problems: string[] = [];
  for (const name of Object.keys(settings.environments)) {
    const found = await problemWith(settings, name);
    if (found) problems.push(found);
    else environments.push(name);
  }
  return {
    usable: true,
    environments,
    ...(problems.length > 0 && { problem: problems.join(' ') }),
  };
}

async function problemWith(
  settings: SandboxSettings,
  environment?: string,
): Promise<string | undefined> {
  const command = (): string => 'python -c "import json"';
  try {
    const run = sandboxed({ ...settings, limits: { ...settings.limits, seconds: PROBE_SECONDS } });
    const { exitCode, exceeded, stderr } = await run({
      command,
      files: [],
      outputs: [],
      environment,
    });
    if (exitCode === 0) return undefined;
    if (exceeded) {
      return `Python cannot start within the limit on ${exceeded.limit} (${exceeded.value}). Raise the limit.`;
    }
    const said = stderr.trim().split('\n').at(-1);
    return environment === undefined
      ? `The system's python3 does not run in the sandbox (${said}). On Debian or Ubuntu: apt-get install python3.`
      : `The environment "${environment}" does not run in the sandbox (${said}). Let every user read all its files, or make it again.`;
  } catch (error) {
    if (error instanceof SandboxError) return error.message;
    return `The sandbox could not be tried: ${String(error)}`;
  }
}
