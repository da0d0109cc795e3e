export type OnProgress = (sentBytes: number, totalBytes: number) => void;

const BAR_WIDTH = 24;

export function size(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}

export const uploadProgress = (): OnProgress => progressBar('Uploaded');

/** A bar on a terminal; elsewhere, a line for each quarter of a large job. */
export function progressBar(verb: string): OnProgress {
  let shown = -1;
  return (sent, total) => {
    const { isTTY } = process.stderr;
    const steps = isTTY ? 100 : total > 20e6 ? 4 : 1;
    const share = total === 0 ? 1 : Math.min(sent / total, 1);
    const step = Math.floor(share * steps);
    if (step === shown || (step === 0 && !isTTY)) return;
    shown = step;
    const text = `${verb} ${size(sent)} of ${size(total)}`;
    const bar = '#'.repeat(share * BAR_WIDTH).padEnd(BAR_WIDTH, '.');
    process.stderr.write(isTTY ? `\r[${bar}] ${text}\x1b[K${share < 1 ? '' : '\n'}` : `${text}\n`);
  };
}
