import { createInterface } from 'node:readline/promises';
import { CliError, progress, type ReportOptions } from './output.js';

export interface ConfirmOptions extends ReportOptions {
  yes?: boolean;
}

/** Whether there is a person to ask. A script is never asked. */
export const mayAsk = ({ json, yes }: ConfirmOptions): boolean =>
  !json && !yes && process.stdin.isTTY && process.stderr.isTTY;

/** Shows what an action would do, and throws unless the answer is yes. */
export async function confirm(consequences: string[]): Promise<void> {
  progress(consequences.join('\n'));
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D give no answer.
  const answer = await new Promise<string>((resolve) => {
    terminal.once('close', () => resolve(''));
    terminal.question('Go ahead? [y/N] ').then(resolve, () => resolve(''));
  });
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new CliError('declined', 'Nothing was changed.');
}
