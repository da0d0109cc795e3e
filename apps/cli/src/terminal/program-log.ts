import type { Schemas } from '@holdout/client';
import { printable, quote } from '@holdout/formats';

/** A program may quote a submission, so its control characters must not reach the terminal. */
export function renderProgramLog({ runs }: Schemas['ProgramLog']): string {
  const sections = runs.map(({ task, seed, rows, error, stdout, stderr }) => [
    `${quote(task)}, seed ${quote(seed)}, ${printable(rows)}:`,
    ...indented('error', error),
    ...indented('stdout', stdout),
    ...indented('stderr', stderr),
  ]);
  return sections.map((lines) => lines.join('\n')).join('\n\n') || 'No program printed anything.';
}

function indented(title: string, text = ''): string[] {
  if (!text.trim()) return [];
  const lines = text.trimEnd().split(/\r?\n/);
  return [`  ${title}:`, ...lines.map((line) => `    ${printable(line)}`)];
}
