import { tmpdir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import type { Limit, ProgramOutcome } from './run.js';

export interface SandboxLimits {
  /** By the clock on the wall. */
  seconds: number;
  /** Of all its processes together. */
  memoryBytes: number;
  /** A thread counts as a process. */
  processes: number;
  /** What it may write, beyond the files that it was given. */
  diskBytes: number;
  /** What it may print, and the size of each result. */
  outputBytes: number;
}

/** Plain JSON, so that it can be sent to a child process. */
export interface SandboxSettings {
  /** From the name of an environment, or of a container image, to a conda or venv folder. */
  environments: Record<string, string>;
  limits: SandboxLimits;
  /** Where runs without a sandbox get their private folders. That of a sandbox is in memory. */
  folder: string;
  /** Folders to hide even if they lie inside an environment or the system's, such as the data folder. */
  hidden?: string[];
}

export const MIB = 2 ** 20;

export const DEFAULT_SANDBOX: SandboxSettings = {
  environments: {},
  limits: {
    seconds: 300,
    memoryBytes: 2048 * MIB,
    processes: 128,
    diskBytes: 512 * MIB,
    outputBytes: 64 * MIB,
  },
  folder: tmpdir(),
};

/** Reads `name=/folder,image:tag=/folder`. The error's message is written to follow the setting's name. */
export function parseEnvironments(text: string | undefined): Record<string, string> {
  const environments = new Map<string, string>();
  for (const entry of (text ?? '').split(',').filter((part) => part.trim())) {
    const [, name, folder] = /^\s*([^=\s]+)\s*=\s*(.*?)\s*$/.exec(entry) ?? [];
    if (!name || !isAbsolute(folder)) {
      throw new Error(
        `"${entry.trim()}" must be a name, "=" and an absolute path, as in sklearn=/opt/envs/sklearn`,
      );
    }
    if (environments.has(name)) throw new Error(`"${name}" is named twice`);
    environments.set(name, resolve(folder));
  }
  return Object.fromEntries(environments);
}

const size = (bytes: number): string =>
  bytes < MIB ? `${bytes} bytes` : `${Math.round((10 * bytes) / MIB) / 10} MiB`;

export function describeLimit(limit: Limit, limits: SandboxLimits): ProgramOutcome['exceeded'] {
  const values = {
    time: limits.seconds === 1 ? '1 second' : `${limits.seconds} seconds`,
    memory: size(limits.memoryBytes),
    processes: `${limits.processes} processes`,
    disk: size(limits.diskBytes),
    output: size(limits.outputBytes),
  };
  return { limit, value: values[limit] };
}
