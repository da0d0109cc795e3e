import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { auditPaths, goldPaths } from '@holdout/benchmark';
import { quote } from '@holdout/formats';
import { type Reason, REASONS, USUAL_REASONS } from '@holdout/leakage';
import type { LocalBenchmark } from '../../local/benchmark.js';
import { CliError } from '../../terminal/output.js';
import type { LocalAudit } from './local-audit.js';

export function parseReasons(list?: string): Reason[] {
  if (list === undefined) return USUAL_REASONS;
  return list.split(',').map((written) => {
    const reason = REASONS.find((one) => one === written.trim());
    if (reason) return reason;
    const fix = `Give --reasons any of ${REASONS.join(',')}.`;
    throw new CliError('unknown-reason', `There is no reason ${quote(written)}. ${fix}`);
  });
}

/** Rows of task, id and reason. An example has one row for each of its reasons. */
export const flagRows = ({ tasks }: LocalAudit, reasons: Reason[]): string[][] =>
  Object.entries(tasks).flatMap(([task, { flags }]) =>
    flags
      .filter(({ reason }) => reasons.includes(reason))
      .map(({ id, reason }) => [task, id, reason]),
  );

/** Checks that the file can be written before the audit starts, since that may take hours. */
export function checkFlagsFile(file: string, { definition, locate }: LocalBenchmark): void {
  const path = resolve(file);
  if ([...goldPaths(definition), ...auditPaths(definition)].map(locate).includes(path)) {
    const message = `The definition reads ${file}, and its rows would be lost. Give --flags another file.`;
    throw new CliError('exists', message);
  }
  if (!canWrite(path)) {
    const message = `${file} cannot be written. Give --flags a file in a folder that you may write to.`;
    throw new CliError('unwritable-file', message);
  }
}

function canWrite(path: string): boolean {
  try {
    accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
    return !statSync(path, { throwIfNoEntry: false })?.isDirectory();
  } catch {
    return false;
  }
}
