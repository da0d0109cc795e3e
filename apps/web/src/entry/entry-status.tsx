import type { ReactNode } from 'react';
import { Problems } from '../ui/problems.js';
import type { Tone } from '../ui/tag.js';
import { isWithheld, type Submission } from './use-submission.js';

const WORDS: Record<Submission['status'] | 'withheld' | 'late', [Tone, string, string]> = {
  queued: ['info', 'Queued.', 'It is safely stored, so you may close this page.'],
  running: ['info', 'Running.', 'A worker has the files now.'],
  valid: ['good', 'The files are valid.', 'Nothing was scored, and no quota was spent.'],
  rejected: ['bad', 'Rejected.', 'No quota was spent. Mend the files and send them again.'],
  failed: ['bad', 'Failed.', 'The fault is the site’s, and no quota was spent.'],
  cancelled: ['warn', 'Cancelled.', 'It was not scored, and no quota was spent.'],
  scored: ['info', 'Sealed.', 'The entry is scored, and its scores wait for a reveal.'],
  withheld: ['info', 'Withheld.', 'The entry is scored, but another phase seals the same labels.'],
  late: ['warn', 'Late.', 'The entry is scored, but came after the reveal.'],
};

/** Why a submission shows no result, with its problems. */
export function EntryStatus({ entry }: { entry: Submission }): ReactNode {
  const { status, result, queuePosition, problems } = entry;
  if (result) return null;
  const isLate = status === 'scored' && entry.late;
  const [tone, word, rest] = WORDS[isLate ? 'late' : isWithheld(entry) ? 'withheld' : status];
  return (
    <div className={`note ${tone}`} role="status">
      <p>
        <strong>{word}</strong> {queuePosition && `It is number ${queuePosition} in the queue.`}{' '}
        {rest}
      </p>
      {problems.length > 0 && <Problems problems={problems} />}
    </div>
  );
}
