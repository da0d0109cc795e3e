import { spawnSync } from 'node:child_process';
import { CLI } from './measure.js';

/** What a whole process printed, and what it cost. */
export interface Run {
  stdout: string;
  stderr: string;
  seconds: number;
  /** Of all its threads. */
  cpuSeconds: number;
  peakMegabytes: number;
}

/** Runs a program under GNU time, and throws unless it ends with the status expected. */
export function runProgram(command: string[], expectedStatus = 0): Run {
  const { status, stdout, stderr, error } = spawnSync('time', ['-qf', '%e %U %S %M', ...command], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (error) throw new Error('Measuring needs GNU time: apt install time', { cause: error });
  if (status !== expectedStatus) {
    throw new Error(`${command.join(' ')} ended with ${status}.\n${stdout}${stderr}`);
  }
  const costs = stderr.trimEnd().split('\n').at(-1) ?? '';
  const [seconds, user, system, kibibytes] = costs.split(' ').map(Number);
  return {
    stdout,
    stderr,
    seconds,
    cpuSeconds: user + system,
    peakMegabytes: kibibytes * 1.024e-3,
  };
}

export const runHoldout = (args: string[], expectedStatus = 0): Run =>
  runProgram([process.execPath, CLI, ...args], expectedStatus);
