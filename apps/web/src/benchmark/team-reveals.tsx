import type { Schemas } from '@holdout/client';
import type { ReactNode } from 'react';
import { counted } from '../ui/format.js';

/** A line for each phase. Unlike a board's count, it includes the team's anonymous entries. */
export function TeamReveals({ reveals = [] }: Pick<Schemas['TeamDetails'], 'reveals'>): ReactNode {
  return reveals.map(({ phase, count }) => (
    <div key={phase}>
      {counted(count, 'reveal')} in the phase {phase}
    </div>
  ));
}
