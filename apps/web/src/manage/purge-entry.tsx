import { dataOf } from '@holdout/client';
import type { ReactNode } from 'react';
import { api } from '../api.js';
import type { Submission } from '../entry/use-submission.js';
import { useViewer } from '../shell/viewer.js';
import { Time } from '../ui/time.js';
import { DestroyButton } from './destroy-button.js';

/** For admins only. */
export function PurgeEntry({ entry }: { entry: Submission }): ReactNode {
  const { id, name, team, receivedAt } = entry;
  if (!useViewer().data?.user?.isAdmin) return null;
  const params = { path: { id }, query: { confirm: id } };
  return (
    <DestroyButton
      verb="Purge"
      title={`Purge “${name}”?`}
      name={name}
      destroy={() => dataOf(api.DELETE('/api/v1/submissions/{id}', { params }))}
    >
      <p>
        This deletes the entry that {team.name} sent on <Time at={receivedAt} />, with its scores
        and the files that no other entry shares. It leaves every board, a final ranking too, and
        the team gets its quota back.
      </p>
    </DestroyButton>
  );
}
