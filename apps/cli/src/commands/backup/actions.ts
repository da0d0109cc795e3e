import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { CliError, report, type ReportOptions } from '../../terminal/output.js';
import { size } from '../../terminal/progress-bar.js';
import { backUp } from './back-up.js';
import type { Contents } from './read-archive.js';
import { checkArchive, restore as restoreSite } from './restore.js';
import { withConfig } from './site-access.js';

interface Outcome {
  status: string;
  file: string;
  bytes: number;
  createdAt: string;
  holdout: string;
  rows: number;
  blobs: number;
  lostBlobs: string[];
  /** The variable or file that holds the secret. */
  secretIn: string;
}

const statOf = (path: string): ReturnType<typeof statSync> =>
  statSync(path, { throwIfNoEntry: false });

export async function backup(
  file: string,
  options: ReportOptions & { skipLostBlobs?: boolean },
): Promise<void> {
  if (!statOf(dirname(file))?.isDirectory()) {
    throw new CliError('not-found', `There is no folder ${dirname(file)}. Create it first.`);
  }
  const made = await withConfig((config) => backUp(file, config, options.skipLostBlobs ?? false));
  report(options, outcome('written', file, made), (value) =>
    render(`Wrote ${file}`, value, [
      `The secret is not in the archive. It is in ${value.secretIn}.`,
      'Keep it too, in another place: without it this backup cannot be restored.',
    ]),
  );
}

export async function restore(
  file: string,
  options: ReportOptions & { check?: boolean },
): Promise<void> {
  if (!statOf(file)?.isFile()) throw new CliError('not-found', `There is no file ${file}.`);
  const { check } = options;
  const read = await withConfig((config) => (check ? checkArchive : restoreSite)(file, config));
  report(options, outcome(check ? 'sound' : 'restored', file, read), (value) =>
    render(`${check ? 'Checked' : 'Restored'} the backup of ${value.createdAt}`, value, [
      check
        ? `It is sound, and the secret in ${value.secretIn} opens it. Nothing was changed.`
        : `Start the server with these same settings. It needs the secret in ${value.secretIn}.`,
    ]),
  );
}

function outcome(
  status: string,
  file: string,
  { manifest, summary, secret }: Contents & { secret: string },
): Outcome {
  const { createdAt, holdout } = manifest;
  const { rows, blobs, lostBlobs } = summary;
  const about = { file: resolve(file), bytes: statSync(file).size, createdAt, holdout };
  return { status, ...about, rows, blobs, lostBlobs, secretIn: secret };
}

function render(start: string, { rows, blobs, bytes, lostBlobs }: Outcome, end: string[]): string {
  const lost = ['It lacks these blobs, which were missing or damaged:', ...lostBlobs].join('\n  ');
  const counts = `${start}: ${rows} rows and ${blobs} blobs, ${size(bytes)}.`;
  return [counts, ...(lostBlobs.length > 0 ? [lost] : []), ...end].join('\n');
}
