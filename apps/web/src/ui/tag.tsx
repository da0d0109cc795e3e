import type { ReactNode } from 'react';

export type Tone = 'good' | 'warn' | 'bad' | 'info';

/** A word of status. The tone only repeats what the word says. */
export function Tag({ tone, children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`tag ${tone ?? ''}`}>{children}</span>;
}
