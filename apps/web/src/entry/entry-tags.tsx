import type { ReactNode } from 'react';
import { Tag, type Tone } from '../ui/tag.js';
import { hasColumnAssumed } from './reading.js';
import type { Submission } from './use-submission.js';

const TONES: Record<Submission['status'], Tone | undefined> = {
  queued: 'info',
  running: 'info',
  scored: 'good',
  valid: 'good',
  rejected: 'bad',
  failed: 'bad',
  cancelled: undefined,
};

export function EntryTags({ entry }: { entry: Submission }): ReactNode {
  const marks = (['final', 'private', 'anonymous', 'baseline'] as const).filter(
    (key) => entry[key],
  );
  return (
    <span className="row">
      <Tag tone={TONES[entry.status]}>{entry.status}</Tag>
      {marks.map((mark) => (
        <Tag key={mark}>{mark}</Tag>
      ))}
      {entry.counts && <Tag tone="info">counts</Tag>}
      {hasColumnAssumed(entry) && <Tag tone="warn">column assumed</Tag>}
      {entry.trainedAfterInputs && <Tag tone="info">later cut-off</Tag>}
      {entry.late && <Tag tone="warn">late</Tag>}
      {entry.withdrawn && <Tag tone="warn">withdrawn</Tag>}
      {entry.disqualified !== null && <Tag tone="bad">disqualified</Tag>}
    </span>
  );
}
