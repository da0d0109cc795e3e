import type { ReactNode } from 'react';
import { Tag } from '../ui/tag.js';
import type { Phase } from './use-benchmark.js';
import { STATE_TONES } from './words.js';

export function PhaseTags({ phase: { state, record, withheld } }: { phase: Phase }): ReactNode {
  return (
    <>
      <Tag tone={STATE_TONES[state]}>{state}</Tag> {record && <Tag tone="info">final ranking</Tag>}{' '}
      {withheld && <Tag tone="warn">scores withheld</Tag>}
    </>
  );
}
