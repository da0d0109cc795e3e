import { dataOf } from '@holdout/client';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import { isWaiting, type Submission } from '../entry/use-submission.js';
import { organises, useViewer } from '../shell/viewer.js';
import { ActionButton, DialogButton } from '../ui/action-button.js';
import { NameFields } from './entry-fields.js';

type Change = Partial<Pick<Submission, 'name' | 'description' | 'private' | 'anonymous' | 'final'>>;

/** For an entry that is on the board, or may come to be. */
export function EntryActions({ entry }: { entry: Submission }): ReactNode {
  const { id, name, description, anonymous, final, baseline } = entry;
  const { data: viewer } = useViewer();
  const isScored = entry.status === 'scored';
  if (entry.withdrawn || !(isScored || isWaiting(entry))) return null;
  if (baseline && !organises(viewer, entry.benchmark)) return null;
  const params = { path: { id } };
  const change = (body: Change): Promise<unknown> =>
    dataOf(api.PATCH('/api/v1/submissions/{id}', { params, body }));
  const mayBeFinal = isScored && !entry.private && !baseline && entry.disqualified === null;
  return (
    <div className="row">
      <ActionButton
        label={entry.private ? 'Publish' : 'Make private'}
        act={() => change({ private: !entry.private })}
      />
      <ActionButton
        label={anonymous ? 'Show the team' : 'Anonymise'}
        act={() => change({ anonymous: !anonymous })}
      />
      {(final || mayBeFinal) && (
        <ActionButton
          label={final ? 'Unselect' : 'Select as final'}
          act={() => change({ final: !final })}
        />
      )}
      <DialogButton
        label="Edit"
        title={`Edit “${name}”`}
        action="Save"
        send={(typed) => change({ name: typed('name'), description: typed('description') })}
      >
        <NameFields name={name} description={description} />
      </DialogButton>
      <DialogButton
        label="Withdraw"
        title={`Withdraw “${name}”?`}
        send={() => dataOf(api.POST('/api/v1/submissions/{id}/withdrawal', { params }))}
      >
        <p>
          It leaves the board for good, and its quota comes back only if it has not been scored yet.
          To hide it for a while, make it private.
        </p>
      </DialogButton>
    </div>
  );
}
