import type { OnProgress } from '../remote/multipart.js';

const BAR_WIDTH = 24;

const size = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

/** A bar on a terminal; elsewhere, a line for each quarter of a large upload. */
export function uploadProgress(): OnProgress {
  let shown = -1;
  return (sent, total) => {
    const { isTTY } = process.stderr;
    const steps = isTTY ? 100 : total > 20e6 ? 4 : 1;
    const share = total === 0 ? 1 : sent / total;
    const step = Math.floor(share * steps);
    if (step === shown || (step === 0 && !isTTY)) return;
    shown = step;
    const text = `Uploaded ${size(sent)} of ${size(total)}`;
    const bar = '#'.repeat(share * BAR_WIDTH).padEnd(BAR_WIDTH, '.');
    process.stderr.write(isTTY ? `\r[${bar}] ${text}\x1b[K${share < 1 ? '' : '\n'}` : `${text}\n`);
  };
}
